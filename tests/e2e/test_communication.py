"""A manager and several copies of the solution, over FIFOs and standard streams."""
import pytest

from harness import SPIN, c_program, first_failure, verdicts

# Gives each copy the test's number, and wants it back with the copy's index added. The test's second word
# makes it misbehave. Like many real managers, it crashes when a copy leaves early.
MANAGER = c_program(
    """
    long n; char quirk[20]; FILE *from[8], *to[8]; int copies = (argc - 1) / 2;
    if (scanf("%ld %19s", &n, quirk) != 2 || access("input.txt", R_OK) != 0) return 1;
    if (!strcmp(quirk, "crash")) abort();
    for (int i = 0; i < copies; ++i) to[i] = fopen(argv[2 + 2 * i], "w"), from[i] = fopen(argv[1 + 2 * i], "r");
    for (int i = 0; i < copies; ++i) {
        long reply;
        if (!strcmp(quirk, "long")) fprintf(to[i], "%*s", 300000, "");
        fprintf(to[i], "%ld\\n", n), fflush(to[i]);
        if (!strcmp(quirk, "close")) fclose(to[i]);
        if (fscanf(from[i], "%ld", &reply) != 1) abort();
        if (!strcmp(quirk, "drain")) { while (getc(from[i]) != EOF) {} fputs("bye\\n", to[i]), fflush(to[i]); }
        if (reply != n + i) return puts("0"), fprintf(stderr, "copy %d is off\\n", i), 0;
    }
    puts(strcmp(quirk, "half") ? "1" : "0.5");"""
)

# Does what the test's number says.
SOLUTION = c_program(
    f"""
    int fifos = argc > 2, index = argc % 2 == 0 ? atoi(argv[argc - 1]) : 0;
    if (getenv("DIE") && index == 1) return atoi(getenv("DIE"));
    FILE *in = fifos ? fopen(argv[1], "r") : stdin, *out = fifos ? fopen(argv[2], "w") : stdout;
    long n; if (fscanf(in, "%ld", &n) != 1) return 9;
    if (n == 10) while (getc(in) != EOF) {{}}
    if (n == 20 && index == 1) abort();
    if (n == 30) while (clock() < CLOCKS_PER_SEC * 0.3) {{}}
    if (n == 40 || n == 41) for (long i = 0, *kept = malloc(1 << 27); i < (n == 40 ? 5 : 12) << 20; i += 512)
        ((volatile long*)kept)[i] = 1;
    if (n == 50 && index == 0) fclose(fopen("note", "w"));
    if (n == 50 && index == 1 && access("note", F_OK) == 0) ++n;
    fprintf(out, "%ld\\n", n + index + (n == 60 || n == 61)), fflush(out);
    if (n == 61) {{ {SPIN} }}
    if (n == 70) {{ fclose(out); while (getc(in) != 'b' && !feof(in)) {{}} }}
    return n == 80;""",
    "#include <time.h>",
)

CASES = {
    "plain": ("1 -", "AC"),
    "half": ("1 half", "PC"),
    "more-than-a-pipe-holds": ("1 long", "AC"),
    "reads-to-the-end": ("10 close", "AC"),
    "crashes": ("20 -", "RE"),
    "slow-together": ("30 -", "TLE"),
    "large-together": ("40 -", "AC"),
    "large-alone": ("41 -", "MLE"),
    "shares-no-folder": ("50 -", "AC"),
    "wrong": ("60 -", "WA"),
    "wrong-then-loops": ("61 -", "WA"),
    "closes-and-waits": ("70 drain", "AC"),
    "fails-at-the-end": ("80 -", "RE"),
}


def problem(ws, io, cases, processes=2):
    manager = {"file": ws.write("manager.c", MANAGER), "processes": processes, "io": io}
    tests = {name: (given + "\n", None) for name, given in cases.items()}
    ws.problem(tests, manager=manager, time_limit_ms=450, memory_limit_mib=64)


@pytest.mark.parametrize("io", ["fifo", "stdio"])
def test_what_failed_first_decides(ws, io):
    problem(ws, io, {name: given for name, (given, _) in CASES.items()})
    result = ws.judge(SOLUTION, "--all")
    assert verdicts(result) == {name: verdict for name, (_, verdict) in CASES.items()}
    tests = {test["name"]: test for test in result["tests"]}
    assert tests["wrong"]["dialogue"].splitlines() == ["0< 60", "0> 61"]
    assert tests["wrong"]["message"] == "copy 0 is off"
    assert tests["crashes"]["dialogue"].splitlines() == ["0< 20", "0> 20", "1< 20"]
    assert tests["crashes"]["message"].startswith("copy 1: ")
    assert "together" in tests["slow-together"]["message"]


@pytest.mark.parametrize("io", ["fifo", "stdio"])
@pytest.mark.parametrize("status, verdict", [(3, "RE"), (0, "WA")])
def test_a_copy_that_never_opens_its_pipes(ws, io, status, verdict):
    ws.config["languages"] = {"c": {"environment": {"DIE": str(status)}}}
    problem(ws, io, {"1": "1 -", "2": "1 long", "3": "1 close"})
    assert set(verdicts(ws.judge(SOLUTION, "--all")).values()) == {verdict}


@pytest.mark.parametrize("io", ["fifo", "stdio"])
def test_one_copy_gets_no_index_and_a_manager_that_crashes_is_a_judge_error(ws, io):
    problem(ws, io, {"1": "1 -", "2": "1 crash"}, processes=1)
    finished = ws.run(ws.write("solution.c", SOLUTION))
    assert (finished.status, verdicts(finished.result)) == (2, {"1": "AC", "2": "JE"})
    assert "the manager manager.c" in first_failure(finished.result)["message"]


def test_a_copy_that_never_answers_is_too_slow(ws):
    problem(ws, "fifo", {"1": "1 -"})
    silent = ws.judge(c_program("alarm(30); pause();"), "--time-limit-ms", 20)
    assert (silent["verdict"], first_failure(silent)["dialogue"]) == ("TLE", "0< 1")
