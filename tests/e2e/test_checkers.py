"""Custom checkers and interactors."""
import pytest

from harness import REPOSITORY, SPIN, Workspace, c_program, c_sum, first_failure, verdicts

READS = {
    "testlib": "given, output, answer = (open(name).read() for name in sys.argv[1:4])",
    "cms": "given, answer, output = (open(name).read() for name in sys.argv[1:4])",
    "kattis": "given, answer, output = open(sys.argv[1]).read(), open(sys.argv[2]).read(), sys.stdin.read()",
}
PRELUDE = """import os, sys
def say(text): print(text, file=sys.stderr)
def leave(name, text): open(sys.argv[3] + name, "w").write(text)
"""


@pytest.mark.parametrize(
    "protocol, action, verdict, score, words",
    [
        ("testlib", "say('ok fine')", "AC", 100, "ok fine"),
        ("testlib", "say('wrong answer no'); exit(1)", "WA", 0, "wrong answer no"),
        ("testlib", "exit(2)", "WA", 0, "rejected"),
        ("testlib", "say('points 0.25 so-so'); exit(7)", "PC", 25, "so-so"),
        ("testlib", "say('partially correct (1) bad'); exit(1)", "PC", 1, "bad"),
        ("testlib", "say('points 50'); exit(7)", "JE", 0, "max_score"),
        ("testlib", "say('FAIL jury'); exit(3)", "JE", 0, "FAIL jury"),
        ("testlib", "1 / 0", "JE", 0, "crashed"),
        ("testlib", "os.abort()", "JE", 0, "SIGABRT"),
        ("testlib", "import time; time.sleep(30)", "JE", 0, "idle"),
        ("kattis", "exit(42)", "AC", 100, ""),
        ("kattis", "leave('judgemessage.txt', 'off by one'); exit(43)", "WA", 0, "off by one"),
        ("kattis", "leave('score_multiplier.txt', '0.3'); exit(42)", "PC", 30, ""),
        ("kattis", "leave('score.txt', '0.5'); exit(43)", "JE", 0, "while rejecting"),
        ("kattis", "exit(0)", "JE", 0, "42 or 43"),
        ("cms", "print(1.0); say('translate:success')", "AC", 100, "is correct"),
        ("cms", "print(0.5)", "PC", 50, ""),
        ("cms", "print(0)", "WA", 0, ""),
        ("cms", "print('nan')", "JE", 0, "as a score"),
        ("cms", "print(1); exit(1)", "JE", 0, "status 1"),
    ],
)
def test_checker_protocols(ws, protocol, action, verdict, score, words):
    source = f"{PRELUDE}{READS[protocol]}\nassert (given, answer, output) == ('1 2\\n', 'hint\\n', '3\\n')\n{action}\n"
    ws.problem(
        {"1": ("1 2\n", "hint\n")},
        checker={"file": ws.write("check.py", source), "protocol": protocol},
        tool_time_limit_ms=300 if "sleep" in action else 30000,
    )
    finished = ws.run(ws.write("a.c", c_sum()))
    assert (finished.result["verdict"], finished.result["score"]) == (verdict, score), finished
    assert words in finished.result["tests"][0]["message"] and finished.status == {"AC": 0, "JE": 2}.get(verdict, 1)


def test_a_new_checker_changes_the_verdict_without_a_new_run(cold):
    cold.problem(checker={"file": cold.write("check.c", c_program(""))}, solutions=[cold.write("a.c", c_sum())])
    assert cold.run().result["verdict"] == "AC"
    cold.write("check.c", c_program("return 1;"))
    again = cold.run().result
    assert (again["verdict"], again["cached"]) == ("WA", True)


def interactor(accept=0, reject=1, start="", before_judging=""):
    """Asks for the double of each number of the input."""
    return c_program(
        f"""{start}
        FILE* in = fopen(argv[1], "r");
        for (long asked, reply; fscanf(in, "%ld", &asked) == 1;) {{
            printf("%ld\\n", asked); fflush(stdout);
            if (scanf("%ld", &reply) != 1) reply = -1;
            {before_judging}
            if (reply != 2 * asked) return fputs("not the double", stderr), {reject};
        }}
        puts("0"); return {accept};"""
    )


def doubling(reply="2 * x", each="fflush(stdout);", after=""):
    return c_program(f'for (long x; scanf("%ld", &x) == 1 && x;) {{ printf("%ld\\n", {reply}); {each} }}\n{after}')


@pytest.mark.parametrize("protocol", ["testlib", "kattis"])
@pytest.mark.parametrize(
    "source, verdict, words",
    [
        (doubling(), "AC", ""),
        (doubling(after='for (int i = 0; i < 99999; ++i) puts("bye");'), "AC", ""),
        (doubling("x"), "WA", "not the double"),
        (doubling("x", "fflush(stdout); abort();"), "WA", "not the double"),
        (doubling("x", f"fflush(stdout); {SPIN}"), "WA", "not the double"),
        (c_program(""), "WA", "not the double"),
        (c_program("abort();"), "RE", "SIGABRT"),
        (doubling(each=""), "TLE", "flush"),
        (doubling(after="return 5;"), "RE", "status 5"),
        (doubling(after=SPIN), "TLE", "time limit"),
    ],
)
def test_what_failed_first_decides_every_time(ws, protocol, source, verdict, words):
    # The late start lets the solution finish before the interactor has read a byte.
    codes = (42, 43) if protocol == "kattis" else (0, 1)
    tests = {str(i): ("3 4 5\n", None) for i in range(1 if verdict == "TLE" else 8)}
    ws.problem(
        tests,
        time_limit_ms=100,
        interactor={
            "file": ws.write("talk.c", interactor(*codes, start="if (getpid() % 2) usleep(20000);")),
            "protocol": protocol,
        },
    )
    result = ws.judge(source, "--all", "--jobs", 4)
    assert set(verdicts(result).values()) == {verdict} and words in result["tests"][0]["message"]


@pytest.mark.parametrize("reply, verdict", [("x", "WA"), ("2 * x", "RE")])
def test_what_failed_first_decides_when_a_script_starts_the_interactor(ws, reply, verdict):
    like_a_script = "int wait(int*), status; if (fork()) return wait(&status), status >> 8;"
    thinking = "long clock(void); for (long end = clock() + 100000; clock() < end;) {}"
    talk = ws.write("talk.c", interactor(start=like_a_script, before_judging=thinking))
    ws.problem({"1": ("3 4 5\n", None)}, interactor={"file": talk})
    assert ws.judge(doubling(reply, "fflush(stdout); abort();"))["verdict"] == verdict


def test_the_dialogue_is_shown_on_failure(ws):
    ws.problem({"1": ("3 4 5\n", None)}, interactor={"file": ws.write("talk.c", interactor())})
    assert "    < 3\n    > 6\n    < 4\n    > 7\n" in ws.grader("run", ws.write("a.c", doubling("x + 3"))).out


@pytest.mark.parametrize(
    "body, solution, verdict",
    [
        ("for i in range(10**5): print(i, flush=True)\ninput()", c_program(""), "WA"),
        ("print(1, flush=True); input(); 1 / 0", doubling(), "JE"),
        ("import time; time.sleep(30)", doubling(), "JE"),
        ("print(1, flush=True); input()", c_program("getchar();"), "WA"),
    ],
)
def test_an_interactor_is_at_fault_only_for_its_own_failures(ws, body, solution, verdict):
    ws.problem(
        {"1": ("\n", None)},
        time_limit_ms=100,
        tool_time_limit_ms=500 if "sleep" in body else 30000,
        interactor={"file": ws.write("talk.py", body), "protocol": "kattis"},
    )
    assert ws.run(ws.write("a.c", solution)).result["verdict"] == verdict


def test_a_checker_gets_the_interactors_log_and_the_references_log_as_the_answer(ws):
    logger = c_program(
        'long reply; puts("4\\n0"); fflush(stdout); if (scanf("%ld", &reply) != 1) return 1;\n'
        'fprintf(fopen(argv[2], "w"), "%ld", reply);'
    )
    ws.problem(
        {"1": ("\n", None)},
        interactor={"file": ws.write("talk.c", logger)},
        reference=ws.write("r.c", doubling()),
        checker={
            "file": ws.write("check.py", "import sys\nexit(open(sys.argv[2]).read() != open(sys.argv[3]).read())")
        },
    )
    assert ws.judge(doubling("x + x"))["verdict"] == "AC"
    assert first_failure(ws.judge(doubling("x")))["message"] == "rejected by the checker"


def test_the_examples_are_sound_and_can_be_stressed(shared_cache):
    examples = Workspace(REPOSITORY / "examples", shared_cache)
    assert [result["score"] for result in examples.run().json["results"]] == [100, 0, 100, 100, 50]
    assert examples.grader("verify", "--strict").status == 0
    assert examples.grader("stress", "--cases", 20).status == 0
    found = examples.grader("stress", "solutions/guess/count_up.py", "--seed", 1, "--json", "-")
    assert found.json["failure"]["input"] == "11 11\n"


@pytest.mark.parametrize("of_interactor, of_checker, score", [(0.3, 1, 30), (1, 0.4, 40), (0.3, 0, 0)])
def test_the_lower_of_an_interactors_and_a_checkers_score_counts(ws, of_interactor, of_checker, score):
    def giving(name, points):
        return {"file": ws.write(name, c_program(f'fputs("points {points}", stderr); return 7;'))}

    ws.problem(interactor=giving("talk.c", of_interactor), checker=giving("check.c", of_checker))
    assert ws.judge(c_program(""))["score"] == score
