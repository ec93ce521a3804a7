"""`grader stress`, on the problem of summing a list."""
import json
import signal

import pytest

from harness import SPIN, c_program, files_in


def summing(each="", after="", prelude=""):
    return c_program(
        f'int n; long sum = 0, x; if (scanf("%d", &n) != 1) return 9;\n'
        f'for (int i = 0; i < n && scanf("%ld", &x) == 1; ++i) {{ {each}; sum += x; }}\n'
        f'{after};\nprintf("%ld\\n", sum);',
        prelude,
    )


DROPS_LARGE = summing("if (x >= 900) continue")
GENERATOR = c_program(
    'int n = argc > 2 ? atoi(argv[2]) : 300; srand(atoi(argv[1])); printf("%d\\n", n);\n'
    'while (n--) printf("%d\\n", rand() % 1000);'
)
RECORDING_GENERATOR = """#include <grader/random.hpp>
int main(int argc, char** argv) {
    grader::Random random(argc, argv);
    const auto n = random.between(1, 500);
    std::printf("%lld\\n", n);
    for (int i = 0; i < n; ++i) std::printf("%lld\\n", random.between(0, 999));
}
"""
VALIDATOR = c_program(
    "int n, x, max = argc > 1 ? atoi(argv[1]) : 100000; char end;\n"
    'if (scanf("%d%c", &n, &end) != 2 || n < 1 || n > max) return fputs("bad N", stderr), 1;\n'
    'while (n--) if (scanf("%d%c", &x, &end) != 2 || x < 0 || x > 999 || end != 10) return 1;\n'
    "return getchar() != EOF;"
)


@pytest.fixture
def tools(ws):
    for name, source in {"gen.c": GENERATOR, "ref.c": summing(), "val.c": VALIDATOR, "bug.c": DROPS_LARGE}.items():
        ws.write(name, source)
    return ws


def configure(ws, **settings):
    ws.problem(
        {"sample-1": ("2\n1\n2\n", "3\n")},
        **{"reference": "ref.c", "validator": "val.c", "stress": [{"generator": "gen.c"}], **settings},
    )


def stress(ws, *arguments):
    return ws.grader("stress", "--json", "-", "--seed", 1, *arguments)


def bare(ws, solution, *arguments, generator="gen.c {seed} {1..300}", reference="ref.c"):
    return stress(ws, solution, "--generator", generator, "--reference", reference, *arguments)


def test_with_a_validator_the_text_shrinks_and_the_replay_works(tools):
    configure(tools)
    before = files_in(tools.root)
    finished = stress(tools, "bug.c")
    failure = finished.json["failure"]
    assert (finished.status, finished.json["ok"]) == (1, False)
    assert [failure[key] for key in ["solution", "verdict", "input", "expected", "output"]] == [
        "bug.c",
        "WA",
        "1\n900\n",
        "900\n",
        "0\n",
    ]
    assert "shrunk from 301" in finished.err and files_in(tools.root) == before
    assert tools.shell(failure["replay"]).status == 1
    tools.write("bug.c", summing())
    assert tools.shell(failure["replay"]).status == 0


def test_without_a_validator_a_guess_shrinks_but_what_the_generator_printed_is_shown_too(tools):
    tools.write(
        "gen.py",
        "import random, sys\nrandom.seed(sys.argv[1])\nn = int(sys.argv[2])\n"
        "print(n, *[random.randrange(1, 1000, 2) for _ in range(n)], sep='\\n')\n",
    )
    tools.write("bug.c", summing(after="sum += n >= 7"))
    finished = bare(tools, "bug.c", "--shrink-time", 3, generator="gen.py {seed} {1..300}")
    count, *numbers = map(int, finished.json["failure"]["generator_input"].split())
    assert finished.json["failure"]["guessed"] and finished.json["failure"]["input"] == "7\n" + "1\n" * 7
    assert count == len(numbers) == 7 and all(number % 2 for number in numbers)
    assert (
        "the generator itself printed" in finished.err
        and tools.shell(finished.json["failure"]["replay"] + " --shrink-time 0").status == 1
    )


def test_recorded_draws_shrink_without_a_validator(tools):
    finished = bare(tools, "bug.c", generator=tools.write("gen.cpp", RECORDING_GENERATOR))
    assert finished.json["failure"]["input"] == "1\n900\n"


def test_the_same_seed_finds_the_same_failure_at_any_jobs(tools):
    tools.write("bug.c", summing(after="sum += n > 3 && sum % 5 == 4"))
    found = [bare(tools, "bug.c", "--validator", "val.c", "--jobs", jobs).json for jobs in (1, 2, 7)]
    assert len({(run["cases"], run["failure"]["found_with"], run["failure"]["input"]) for run in found}) == 1


def test_shrinking_keeps_the_verdict(tools):
    configure(tools)
    tools.write("bug.c", summing(after="if (n >= 4) abort(); sum++"))
    failure = stress(tools, "bug.c").json["failure"]
    assert (failure["verdict"], failure["input"]) == ("RE", "4\n0\n0\n0\n0\n")


def test_without_files_the_accepted_solutions_are_tested(tools):
    configure(
        tools,
        solutions=[
            {"file": "ref.c"},
            {"file": tools.write("ok.c", summing("x += 0"))},
            {"file": "bug.c", "expect": "WA"},
        ],
    )
    finished = stress(tools, "--cases", 40)
    assert (finished.status, finished.json["cases"], finished.json["distinct"], finished.json["failure"]) == (
        0,
        40,
        40,
        None,
    )
    assert "p: ok.c\n" in finished.err and "per second" in finished.err


def test_a_slow_reference_is_skipped_and_counted(tools):
    slow = tools.write("slow.c", summing(after=f"if (n > 40) {{ {SPIN} }}"))
    finished = bare(tools, "ref.c", "--cases", 120, "--time-limit-ms", 100, reference=slow)
    assert finished.status == 0 and 0 < finished.json["skipped"] < 120
    nothing_tested = bare(tools, "ref.c", "--cases", 5, "--time-limit-ms", 100, reference=slow, generator="gen.c")
    assert nothing_tested.status == 2 and "too slow for every case" in nothing_tested.err


@pytest.mark.parametrize(
    "broken, source, words",
    [
        ("gen.c", c_program('puts("1\\n5");'), "the same input in all"),
        ("gen.c", c_program("abort();"), "the generator was ended by SIGABRT"),
        ("gen.c", c_program('puts("0");'), "bad N"),
        ("ref.c", c_program("return 4;"), "the reference exited with status 4"),
        ("val.c", c_program("abort();"), "the validator was ended by SIGABRT"),
        ("gen.c", "nonsense", "the generator does not compile"),
    ],
)
def test_a_fault_of_the_problem_is_never_a_pass_or_a_finding(tools, broken, source, words):
    configure(tools)
    tools.write(broken, source)
    finished = stress(tools, tools.write("ok.c", summing()), "--cases", 30)
    assert (finished.status, finished.json["ok"], finished.json["failure"]) == (2, False, None)
    assert words in finished.err


def test_run_suggests_a_command_that_shrinks_a_large_test(tools):
    configure(tools, generate=[{"name": "big", "generator": "gen.c", "args": ["{seed}", 20000]}])
    command = tools.grader("run", "bug.c").out.split("shrink: ")[1].splitlines()[0]
    assert tools.shell(command + " --json -").json["failure"]["input"] == "1\n900\n"


@pytest.mark.parametrize(
    "name, source, verdict, cause, line",
    [
        (
            "bug.c",
            summing("char* volatile seen = malloc(999);\nseen[x < 998 ? 0 : 999] = 1;\nif (x >= 998) x = 0"),
            "WA",
            "heap buffer overflow on a write",
            "seen[x < 998 ? 0 : 999] = 1;",
        ),
        (
            "bug.c",
            summing("volatile int big = x;\nbig *= 2400000;\nif (big < 0) x = 0"),
            "WA",
            "signed integer overflow",
            "big *= 2400000;",
        ),
        (
            "bug.cpp",
            "#include <vector>\nint main() {\n    std::vector<int> none;\n    volatile int x = none[3];\n}\n",
            "RE",
            "out-of-bounds index 3",
            "volatile int x = none[3];",
        ),
    ],
)
def test_sanitizers_point_at_the_users_line(tools, name, source, verdict, cause, line):
    configure(tools)
    failure = stress(tools, tools.write(name, source)).json["failure"]
    diagnosis = failure["diagnosis"]
    assert failure["verdict"] == verdict and cause in diagnosis["cause"]
    assert diagnosis["file"] == name and diagnosis["source"] == line
    if verdict == "RE":
        assert f"{name}:4:  {line}" in tools.grader("run", name).out


@pytest.mark.parametrize("small_tests, edits_config", [(["sample-*", "small-*"], False), (["sample-1"], True)])
def test_save_adds_the_case_once_to_the_subtasks_where_it_is_valid(tools, small_tests, edits_config):
    tools.write("testdata/p/small-1.in", "1\n1\n")
    configure(
        tools,
        subtasks=[
            {"name": "small", "points": 1, "tests": small_tests, "validator_args": ["5"]},
            {"name": "single", "points": 1, "tests": ["small-1"], "validator_args": ["1"]},
            {"name": "full", "points": 1, "tests": ["*"]},
        ],
    )
    config = "// mine\r\n" + json.dumps(tools.config, indent=1).replace("\n", "\r\n")
    tools.write("config.json", config)
    tools.write("bug.c", summing(after="sum += n >= 3"))
    for _ in range(2):
        assert stress(tools, "bug.c", "--save").status == 1
    (saved,) = (tools.root / "testdata/p").glob("*stress-*.in")
    assert (saved.read_text(), saved.with_suffix(".out").read_text()) == ("3\n0\n0\n0\n", "0\n")
    assert [subtask["verdict"] for subtask in tools.run("bug.c").result["subtasks"]] == ["WA", "AC", "WA"]
    now = (tools.root / "config.json").read_bytes().decode()
    assert (now != config) == edits_config and now.replace(f'"{saved.stem}", ', "") == config


def test_an_interrupt_shows_the_best_so_far(tools):
    configure(tools)
    tools.write("bug.c", summing(after="usleep(300000); sum++"))
    process = tools.start("stress", "bug.c", "--json", "-", "--shrink-time", 60, "--jobs", 1)
    while not process.stderr.readline().startswith(b"Shrinking"):
        assert process.poll() is None
    process.send_signal(signal.SIGINT)
    out, err = process.communicate(timeout=60)
    assert process.returncode == 130 and b"best so far" in err and json.loads(out)["failure"]["verdict"] == "WA"


@pytest.mark.parametrize("status, exit_status", [(3, 1), (5, 2)])
def test_without_a_reference_only_the_jurys_failure_is_the_solutions(tools, status, exit_status):
    """The output stands in for the answer. What the checker prints decides nothing."""
    tools.write("check.c", c_program(f'fputs("reported its own failure", stderr); return {status};'))
    finished = stress(tools, "bug.c", "--spec", "n:1..5; a[n]:1..9", "--checker", "check.c", "--shrink-time", 0)
    assert finished.status == exit_status, finished


def test_slowest(tools):
    tools.write("slow.c", summing(after="if (n > 250) for (volatile int i = 0; i < 30000000; ++i) {}"))
    finished = stress(tools, "slow.c", "--generator", "gen.c {seed} {1..300}", "--slowest", "--cases", 16)
    assert finished.status == 0 and int(finished.json["slowest"][0]["input"].split()[0]) > 250


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["--generator", "gen.c {9..1}", "--reference", "ref.c"], "is not a range"),
        (["--generator", "gone.c", "--reference", "ref.c"], "gone.c: error: no such file"),
        (["--generator", "gen.c", "--save"], "--reference"),
        (["--time", "soon"], "--time must be"),
    ],
)
def test_bad_usage(tools, arguments, words):
    finished = tools.grader("stress", "bug.c", *arguments)
    assert finished.status == 2 and words in finished.err


def test_a_timeout_of_the_reference_does_not_hide_smaller_values_of_the_same_length(ws):
    def echoing(condition, action):
        return c_program(f'int n = 0; scanf("%d", &n); if ({condition}) {{ {action} }} printf("%d", n);')

    ws.write("gen.c", c_program("puts(argv[1]);"))
    ws.write("ref.c", echoing("n >= 14", SPIN))
    found = bare(
        ws,
        ws.write("a.c", echoing("n >= 10", "n = 0;")),
        "--time-limit-ms",
        50,
        "--cases",
        400,
        generator="gen.c {1..99}",
    )
    assert found.json["failure"]["input"] == "10\n"
