"""Specs, given and guessed: in stress, in config.json, and beside this repository's validators."""
import json
import random
import re
import subprocess

import pytest

from harness import REPOSITORY, c_program, files_in

ARRAY = "n:1..2e5; a[n]:-1e9..1e9"
SAMPLES = {"1": ("5\n2 -3 4 -1 2\n", "4\n"), "2": ("3\n1 2 3\n", "3\n")}


def largest(start="a[0]", before="", kind="long"):
    """Prints the largest of n numbers."""
    return c_program(
        f"""int n; scanf("%d", &n); for (int i = 0; i < n; ++i) scanf("%ld", a + i);
        {kind} best = {start}; {before}
        for (int i = 0; i < n; ++i) if (a[i] > best) best = a[i];
        printf("%ld\\n", (long)best);""",
        "long a[200000];",
    )


@pytest.fixture
def contest(ws):
    for name, (given, answer) in SAMPLES.items():
        ws.write(f"test/{name}.in", given), ws.write(f"test/{name}.out", answer)
    ws.write("brute.py", "input()\nprint(max(map(int, input().split())))\n")
    ws.write("right.c", largest()), ws.write("a.c", largest(start="0"))
    return ws


def stress(ws, *arguments, cases=400):
    return ws.grader("stress", *arguments, "--seed", 1, "--cases", cases, "--json", "-")


def test_samples_and_a_brute_force_are_enough(contest):
    finished = stress(contest, "a.c", "--reference", "brute.py")
    failure = finished.json["failure"]
    assert (finished.status, failure["input"], failure["guessed"]) == (1, "1\n-1\n", True)
    assert f"--spec '{finished.json['guessed_spec']}'" in finished.err and "is a guess" in finished.err
    assert contest.shell(failure["replay"]).status == 1
    assert stress(contest, "right.c", "--reference", "brute.py", cases=120).status == 0
    one_job = stress(contest, "a.c", "--reference", "right.c", "--jobs", 1, "--shrink-time", 0).json["failure"]
    many = stress(contest, "a.c", "--reference", "right.c", "--jobs", 5, "--shrink-time", 0).json["failure"]
    assert one_job["input"] == many["input"]


def test_the_guess_is_printed_ready_to_be_the_solutions_own_spec(contest):
    printed = contest.grader("spec", "a.c").out
    assert printed.startswith("# Guessed from 2 samples") and "a[n]:" in printed
    contest.write("a.spec", ARRAY)
    assert contest.grader("spec", "a.c").out == ARRAY + "\n"
    assert stress(contest, "a.c", "--reference", "right.c").json["failure"]["guessed"] is False
    contest.write("a.spec", "n:1..9; a[n]:0..9")
    assert stress(contest, "a.c", "--reference", "right.c").status == 0


@pytest.mark.parametrize(
    "habit",
    [
        "if (a[0] < 0) abort();",
        "if (a[0] < 0) { volatile int most = 2147483647; most = most + 1; }",
        'if (a[0] < 0) scanf("%d", &n);',
    ],
    ids=["crashes", "overflows", "reads-more"],
)
def test_an_input_that_upsets_the_reference_is_dropped(contest, habit):
    contest.write("r.c", largest(before=habit.replace("&n", "(int[]){0}")))
    finished = stress(contest, "a.c", "--reference", "r.c", cases=150)
    assert finished.status == 0 and finished.json["dropped"] > 0, finished


def test_an_input_that_the_reference_leaves_unread_is_dropped(contest):
    early = 'int n; long x, best; scanf("%d %ld", &n, &best);' \
        'for (int stop = best < 0; !stop && --n;) { scanf("%ld", &x); if (x > best) best = x; } printf("%ld\\n", best);'
    finished = stress(contest, "right.c", "--reference", contest.write("r.c", c_program(early)), cases=150)
    assert finished.status == 0 and finished.json["dropped"] > 0, finished


def test_a_reference_that_contradicts_a_sample_is_named(contest):
    finished = stress(contest, "right.c", "--reference", contest.write("r.c", largest(start="99")))
    assert "the reference is WA on test" in finished.err


def test_samples_without_a_structure_are_varied(ws):
    ws.write("test/1.in", "12:30\n"), ws.write("test/1.out", "12\n")
    hours = c_program('int h, m; scanf("%d:%d", &h, &m); printf("%d\\n", h + (EXTRA));')
    ws.write("r.c", hours.replace("EXTRA", "0"))
    failure = stress(ws, ws.write("a.c", hours.replace("EXTRA", "m != 30")), "--reference", "r.c").json["failure"]
    assert re.fullmatch(r"\d+:\d+\n", failure["input"]) and failure["guessed"]


@pytest.mark.parametrize("flags", [["--spec", ARRAY], []], ids=["given", "guessed"])
def test_a_hack_of_ten_thousand_numbers_is_shrunk(contest, flags):
    contest.write("hack.txt", "10000\n" + " ".join(str(-1 - i % 977) for i in range(10000)) + "\n")
    finished = contest.grader("stress", "a.c", "--reference", "right.c", "--from", "hack.txt", *flags, "--json", "-")
    assert finished.json["failure"]["input"] == "1\n-1\n"
    contest.shell(finished.json["failure"]["replay"].split(" --from")[0] + " --from hack.txt --save")
    (saved,) = contest.root.glob("test/a/stress-*.in")
    assert saved.read_text() == ("1\n-1\n" if flags else (contest.root / "hack.txt").read_text())


@pytest.mark.parametrize(
    "bug, verdict, words",
    [
        ("if (n > 150000) abort();", "RE", "SIGABRT"),
        ("volatile int twice = a[0]; twice = twice * 3;", "RE", "undefined behaviour"),
        ("alarm(30); while (n > 150000) {}", "TLE", "time limit"),
    ],
)
@pytest.mark.parametrize("flags", [[], ["--reference", "slow.c"]], ids=["alone", "slow-reference"])
def test_what_needs_no_reference_is_found_up_to_the_largest_size(ws, bug, verdict, words, flags):
    ws.write("slow.c", largest(before="alarm(30); while (n > 20) {}"))
    late = bug if not flags else f"if (n > 1000) {{ {bug} }}"
    arguments = [ws.write("a.c", largest(before=late)), "--spec", ARRAY, "--time-limit-ms", 200, "--shrink-time", 0]
    failure = stress(ws, *arguments, *flags, cases=3000).json["failure"]
    assert failure["verdict"] == verdict and words in failure["message"]


def test_without_a_reference_a_pass_says_what_it_did_not_check_and_a_checker_is_used(contest):
    finished = stress(contest, "a.c", cases=50)
    assert (finished.status, finished.json["outputs_checked"]) == (0, False) and "were not checked" in finished.err
    member = "import sys\nsys.exit(open(sys.argv[2]).read().strip() not in open(sys.argv[1]).read().split()[1:])"
    finished = stress(contest, "a.c", "--spec", ARRAY, "--checker", contest.write("c.py", member))
    assert (finished.json["failure"]["verdict"], finished.json["failure"]["input"]) == ("WA", "1\n-1\n")


def test_a_spec_works_with_a_generator_and_with_a_validator(contest):
    contest.write("g.py", "import sys\nprint(3)\nprint(-int(sys.argv[1]) - 1, -7, -8)")
    both = ["a.c", "--reference", "right.c", "--generator", "g.py", "--spec"]
    assert stress(contest, *both, "n:2..3; a[n]:-1e10..-5").json["failure"]["input"] == "2\n-5 -5\n"
    assert "the spec says that the input is not valid" in stress(contest, *both, "n:1..2; a[n]:1..2").err
    contest.write("v.py", "import sys\nsys.exit('-' in sys.stdin.read())")
    finished = stress(contest, "a.c", "--reference", "right.c", "--spec", ARRAY, "--validator", "v.py", cases=40)
    assert finished.status == 0 and finished.json["dropped"] > 0
    finished = stress(contest, "a.c", "--reference", "right.c", "--spec", "n:-9..-1", "--validator", "v.py", cases=9)
    assert finished.status == 2 and "nothing was tested" in finished.err


@pytest.mark.parametrize(
    "spec, complaint",
    [
        ("n:1..9; a[m]:1..5", '--spec:1:11: error: no earlier field is named "m"'),
        ("n:5..1", "--spec:1:1: error: the range of n is empty"),
        ("n:9..9; a[n]:1..3 distinct", "--spec:1:9: error:"),
        ("gone.spec", "gone.spec: error: no such file"),
        ("repeat 1 {" * 100, "32 deep"),
    ],
)
def test_a_mistake_or_an_impossible_demand_has_its_place(contest, spec, complaint):
    finished = stress(contest, "a.c", "--spec", spec)
    assert finished.status == 2 and complaint in finished.err, finished


def test_shards_of_a_search_share_no_seed(ws):
    ws.write("g.c", c_program("puts(argv[1]);")), ws.write("a.c", c_program("abort();"))
    for part in range(4):
        finished = stress(ws, "a.c", "--generator", "g.c", "--shard", f"{part + 1}/4", "--shrink-time", 0)
        assert int(finished.json["failure"]["input"]) >> 29 == part and f"--shard {part + 1}/4" in finished.err


def by_conditions(ws, tests=SAMPLES, **changes):
    settings = {
        "spec": "n:1..50; a[n]:-9..9",
        "reference": ws.write("right.c", largest()),
        "generate": [{"name": "few", "where": "n <= 4", "count": 2}, {"name": "many"}],
        "subtasks": [
            {"name": "small", "points": 30, "where": "n <= 4"},
            {"name": "full", "points": 70, "tests": ["*"]},
        ],
    }
    ws.problem(tests, **{**settings, **changes})


def test_subtasks_and_tests_with_no_code(ws):
    by_conditions(ws)
    result = ws.run(ws.write("a.c", largest(before="if (n > 4) abort();")), "--subtask", "small").result
    assert ([test["name"] for test in result["tests"]], result["score"]) == (["2", "few-1", "few-2"], 30)
    assert re.search(r"few-1 +small, full +the spec", ws.grader("list", "-p", "p").out)
    ws.grader("generate", "-p", "p", "-o", "out")
    # Pinned: such tests stay the same in later releases.
    assert files_in(ws.root / "out")["few-1.in"] == b"4\n-3 -2 4 -9\n"
    ws.grader("submit", "a.c")
    assert "outdated" not in ws.grader("status").out
    saved = ws.grader("stress", ws.write("a.c", largest(start="0")), "--save")
    assert "in the subtasks small, full" in saved.out and ws.run("a.c", "--test", "stress-*").status == 1


@pytest.mark.parametrize(
    "changes, words",
    [
        ({"tests": {"3": ("2\n1  2\n", "2\n")}}, "line 2, column 3"),
        ({"subtasks": [{"name": "s", "points": 1, "where": "n <= 4"}]}, "in no subtask: 1, many"),
        ({"subtasks": [{"name": "s", "points": 1, "where": "n == 17"}]}, "no test meets the condition"),
        ({"subtasks": [{"name": "s", "points": 1, "where": "n <= 4", "tests": "*"}]}, "not valid for subtask s"),
        ({"subtasks": [{"name": "s", "points": 1, "where": "q < 4"}]}, '"q"'),
        ({"generate": [{"name": "g", "where": "n > 50"}]}, "config.json:"),
        ({"spec": None}, '"where" needs a "spec"'),
    ],
)
def test_faults_of_conditions(ws, changes, words):
    by_conditions(ws, **changes)
    finished = ws.run()
    assert finished.status == 2 and words in finished.err, finished


def test_verify_follows_the_bounds_of_a_spec_and_of_its_conditions(ws):
    by_conditions(ws, generate=[])
    messages = [finding["message"] for finding in ws.grader("verify", "--json", "-").json["findings"]]
    assert "no test of subtask small reaches the upper bound of n (4)" in messages
    assert "no test of subtask full reaches the upper bound of n (50)" in messages


def damaged(text, chance):
    at = chance.randrange(len(text))
    piece = chance.choice(["", "", " ", "\n", "0", "1", "16", "-", "a", "A", "B\n", "READ\n", "A 1 1\n"])
    return text[:at] + piece + text[at + chance.randrange(3):]


@pytest.mark.parametrize("problem, small", [("library2", "q <= 6"), ("scheduler", "n <= 6")])
def test_this_repositorys_specs_agree_with_its_validators(ws, tmp_path, problem, small):
    source = REPOSITORY / f"checkers/{problem}/validator.cpp"
    subprocess.run(["g++", "-I", REPOSITORY / "checkers/include", source, "-o", tmp_path / "validator"], check=True)
    settings = {"spec": str(REPOSITORY / f"testdata/{problem}/input.spec")}
    settings["reference"] = ws.write("r.c", c_program('puts("1");'))
    ws.problem({}, generate=[{"name": "g", "where": small, "count": 40}, {"name": "largest"}], **settings)
    assert ws.grader("generate", "-p", "p", "-o", "out").status == 0
    drawn = [path.read_text() for path in sorted(ws.root.glob("out/*.in"))]
    chance = random.Random(1)
    # The grader adds a missing last newline before any validator sees a test.
    inputs = drawn + [damaged(chance.choice(drawn[:40]), chance).removesuffix("\n") + "\n" for _ in range(500)]
    validate = {"args": tmp_path / "validator", "text": True, "capture_output": True}
    rejected = {i for i, text in enumerate(inputs) if subprocess.run(input=text, **validate).returncode != 0}
    ws.problem({str(i): (text, "1") for i, text in enumerate(inputs)}, **settings)
    errors = json.dumps(ws.run().json["errors"])
    assert {int(name) for name in re.findall(r"test (\d+) is not valid", errors)} == rejected
    assert min(rejected) >= len(drawn) and 100 < len(rejected) < 490
