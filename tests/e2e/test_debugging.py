"""What a contestant would otherwise do in a shell: run on typed input, debug, and see what went wrong."""
import os
import pty
import select
import shutil
import signal
import subprocess

import pytest
from harness import SPIN, c_program, c_sum, first_failure, verdicts

ENDLESS = "int f(int x) { volatile int y = x; return f(y + 1) * y + f(y); }\n"
IN_A_THREAD = """#include <pthread.h>
void* start(void* p) { return p + f(0); }
int main() { pthread_t t; pthread_create(&t, 0, start, 0); return pthread_join(t, 0); }"""
SUM = "a, b = map(int, input().split())\n"


def samples(ws, **tests):
    for name, (given, answer) in tests.items():
        ws.write(f"test/{name}.in", given)
        if answer is not None:
            ws.write(f"test/{name}.out", answer)


def piped(ws, given, *arguments):
    process = ws.start("exec", *arguments, stdin=subprocess.PIPE)
    out, err = process.communicate(given, timeout=120)
    return process.returncode, out, err.decode()


def read_until(terminal, wanted):
    seen = b""
    while wanted not in seen:
        assert select.select([terminal], [], [], 60)[0], seen
        seen += os.read(terminal, 4096)
    return seen


def test_exec_passes_the_streams_through_and_then_tells_how_it_ended(ws):
    echo = 'for (int c; (c = getchar()) != EOF;) putchar(c);\nfprintf(stderr, "log %s\\n", argv[argc - 1]);'
    ws.write("a.c", c_program(echo + "\nreturn argc > 2;"))
    status, out, err = piped(ws, b"\x1b\0\xff", "--", "a.c", "-x")
    assert (status, out) == (0, b"\x1b\0\xff") and "log -x\na.c: " in err and err.endswith("iB\n")
    status, _, err = piped(ws, b"", "a.c", "1", "2")
    assert status == 1 and "a.c: RE after" in err and "exited with status 1" in err

    samples(ws, one=("7 8\r\n", "15\n"))
    assert piped(ws, b"ignored", "a.c", "--test", "one")[:2] == (0, b"7 8\n")
    status, _, err = piped(ws, b"", "a.c", "--test", "onr")
    assert status == 2 and 'did you mean "one"' in err
    status, out, err = piped(ws, b"", ws.write("b.c", "int main( {"))
    assert (status, out) == (1, b"") and "b.c:1" in err
    status, _, err = piped(ws, b"", ws.write("c.c", c_program(SPIN)), "--time-limit-ms", 50)
    assert status == 1 and "TLE" in err
    status, _, err = piped(ws, b"", ws.write("d.py", f"open({str(ws.root / 'test/one.out')!r})"))
    assert status == 1 and ("FileNotFoundError" in err or "PermissionError" in err)
    ws.write("test/stray.out", "")
    status, out, err = piped(ws, b"still", "a.c")
    assert (status, out) == (0, b"still") and "stray.out" in err


def test_an_interactive_solution_is_played_by_hand_and_ctrl_c_ends_it(ws):
    doubling = 'for (long x; puts("ask"), scanf("%ld", &x) == 1;) printf("=%ld\\n", 2 * x);'
    ws.write("a.c", c_program("alarm(100);" + doubling))
    terminal, other_end = pty.openpty()
    for ending, status in [(b"\x04", 0), (None, 130)]:
        process = ws.start("exec", "a.c", stdin=other_end, stdout=other_end, stderr=other_end)
        read_until(terminal, b"ask")
        os.write(terminal, b"21\n")
        read_until(terminal, b"=42\r\nask")
        os.write(terminal, ending) if ending else process.send_signal(signal.SIGINT)
        assert process.wait(60) == status
    os.close(terminal)
    os.close(other_end)


def test_an_input_without_an_answer_is_shown_and_earns_nothing(ws):
    samples(ws, mine=("500 277\n", None))
    ws.write("a.py", SUM + "print(a + b)")
    finished = ws.grader("run", "a.py")
    assert finished.status == 2 and "    777\n" in finished.out and "Nothing was judged" in finished.out

    samples(ws, first=("1 2\n", "3\n"))
    finished = ws.run("a.py")
    result = finished.result
    assert (finished.status, verdicts(result), result["complete"], result["score"]) == (0, {"first": "AC"}, False, 0)
    assert [(test["name"], test["verdict"], test["output"]) for test in result["unanswered"]] == [
        ("mine", "SKIP", "777\n")
    ]
    assert "not judged on test mine" in finished.err and "mine has no answer" in finished.json["notes"][0]
    assert finished.err.endswith("passed 1 of 1 test. 1 output not judged.\n")
    assert ws.run("a.py", "--min-score", 1).status == 1
    assert ws.grader("submit", "a.py").status == 2
    crashed = ws.run(ws.write("b.py", SUM + "print(a + b); assert a < 9"))
    assert (crashed.status, verdicts(crashed.result)) == (1, {"first": "AC", "mine": "RE"})
    wrong = ws.run(ws.write("c.py", SUM + "print(a)"))
    assert wrong.status == 1 and wrong.result["unanswered"][0]["output"] == "500\n"


def test_each_sample_gets_a_line_and_all_shows_each_failure(ws):
    samples(ws, s1=("1 1\n", "2\n"), s2=("2 2\n", "4\n"), s3=("3 3\n", "6\n"))
    out = ws.grader("run", ws.write("a.py", SUM + "print(a * b)")).out
    assert [line.split()[:2] for line in out.splitlines() if line.startswith("  s")] == [
        ["s1", "WA"], ["s2", "AC"], ["s3", "WA"]
    ]
    assert out.count("WA on test") == 1
    assert ws.grader("run", "a.py", "--all").out.count("WA on test") == 2


def test_flags_reach_the_solution_alone_and_a_header_out_of_reach_is_explained(ws):
    ws.problem(checker=ws.write("check.c", c_program("", "#ifdef PLUS\n#error\n#endif")))
    ws.write("my lib/sum.h", "#define SUM (a PLUS b)\n")
    for written, advice in [("<sum.h>", "--flags -IFOLDER"), (f'"{ws.root}/my lib/sum.h"', '#include "sum.h"')]:
        assert advice in ws.judge(c_sum("SUM", prelude=f"#include {written}"))["message"]
    result = ws.judge(c_sum("SUM", prelude='#include "sum.h"'), "--flags", "-DPLUS=+ '-Imy lib'")
    assert result["verdict"] == "AC" and "--flags=-DPLUS=+ '-Imy lib'" in result["command"]
    for arguments in (["--flags", "-O0"], ["solution.c", "--flags", "'"], ["solution.c", "--flags", "-Inone"]):
        finished = ws.grader("run", *arguments)
        assert finished.status == 2 and "--flags" in finished.err


def test_debug_builds_differ_in_macros_checks_limits_and_standard_error(ws):
    ws.problem(time_limit_ms=100, memory_limit_mib=32)
    before = """int unused; volatile char* big = malloc(40 << 20);
        #if defined LOCAL && !defined ONLINE_JUDGE
        for (int i = 0; i < 5000; ++i) fprintf(stderr, "step %d\\n", i), big[i * 8192] = 1;
        if (a > 9) big[40 << 20] = 1;
        #endif"""
    ws.write("a.c", c_sum(before=before))
    assert ws.run("a.c").status == 0
    finished = ws.run("a.c", "--debug")
    result = finished.result
    assert verdicts(result) == {"1": "AC", "2": "RE"} and result["debug"] and "unused" in result["warnings"]
    assert "big[40 << 20] = 1" in first_failure(result)["diagnosis"]["source"]
    assert finished.err.count("    step ") == 10000 and "the compiler warns" in finished.err
    assert "--debug" in finished.json["notes"][0] and "--debug" in result["command"]
    status, _, err = piped(ws, b"10 1", "a.c", "--debug")
    assert status == 1 and " a.c:" in err and "runtime error" in err and "the compiler warns" in err
    ws.write("a.py", "import os; print([name in os.environ for name in ('LOCAL', 'ONLINE_JUDGE')])")
    assert [piped(ws, b"", "a.py", *flag)[1] for flag in ([], ["--debug"])] == [b"[False, True]\n", b"[True, False]\n"]


def test_a_wrong_answer_gets_the_sanitizer_run_behind_a_long_log(ws):
    ws.problem()
    noise = 'for (int i = 0; i < 9999; ++i) fputs("noise\\n", stderr);'
    result = ws.judge(c_sum("(int)a * 2000000000 * 2", before=noise))
    assert result["verdict"] == "WA" and "integer overflow" in first_failure(result)["diagnosis"]["cause"]


def test_a_custom_checker_hides_neither_the_output_nor_its_own_traceback(ws):
    samples(ws, one=("1 2\n", "3\n"))
    ws.write("a.py", "print(777, 888)")
    assert "  output\n    777 888\n" in ws.grader("run", "a.py", "--checker", ws.write("no.py", "exit(1)")).out
    out = ws.grader("run", "a.py", "--checker", ws.write("bad.py", "def f(): 1 / 0\nf()")).out
    assert 'crashed:\n  Traceback (most recent call last):\n    File "bad.py", line 2' in out
    assert "\n  ZeroDivisionError" in out


def test_files_in_place_of_the_streams_are_named_with_the_flags_that_allow_them(ws):
    samples(ws, one=("1 2\n", "3\n"))
    reopen = '__attribute__((constructor)) void f() {\nfreopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);}'
    flags = ["--input-file", "sum.in", "--output-file", "sum.out"]
    ws.write("a.c", c_sum(prelude=reopen))
    ws.write("a.py", "a, b = map(int, open('sum.in').read().split())\nprint(a + b, file=open('sum.out', 'w'))")
    for source in ["a.c", "a.py"]:
        assert " ".join(flags) in first_failure(ws.run(source).result)["message"]
        assert ws.run(source, *flags).status == 0
        assert piped(ws, b"4 5\n", source, *flags)[:2] == (0, b"9\n")
    left_out = c_program('\n#ifndef ONLINE_JUDGE\nfreopen("input.txt", "r", stdin);\n#endif\nputs("0");')
    assert "freopen" not in first_failure(ws.judge(left_out))["message"]
    assert ws.run("a.c", "--input-file", "../x").status == 2


@pytest.mark.parametrize(
    "name, source, verdict, words",
    [
        ("a.c", ENDLESS + "int main() { return f(0); }", "MLE", "endless recursion"),
        ("a.c", ENDLESS + IN_A_THREAD, "MLE", "endless recursion"),
        ("a.py", "import sys; sys.setrecursionlimit(10**9)\ndef f(): f()\nf()", "MLE", "recursion endless"),
        ("a.py", "def f(): f()\nf()", "RE", "endless recursion"),
        ("a.c", '#include <stdio.h>\nvoid main() { printf("%d\\n", 3); }', "RE", '"int main"'),
    ],
)
def test_familiar_mistakes_are_named(ws, name, source, verdict, words):
    ws.problem({"1": ("1 2\n", "3\n")}, memory_limit_mib=32)
    test = first_failure(ws.judge(source, name=name))
    assert test["verdict"] == verdict and words in test["message"]


def test_a_large_heap_is_not_called_recursion(ws):
    ws.problem({"1": ("1 2\n", "3\n")}, memory_limit_mib=32)
    test = first_failure(ws.judge("x = b'1' * (200 << 20)", name="a.py"))
    assert test["verdict"] == "MLE" and "recursion" not in test["message"]


ASKER = """import sys
print(21, flush=True)
reply = input()
print("points 0.5 slow" if reply == "42" else "wrong", file=sys.stderr)
exit(7 if reply == "42" else 1)
"""
JAVA_WITHOUT_FLUSH = """public class Main { public static void main(String[] a) throws Exception {
    System.in.read(new byte[9]); new java.io.PrintWriter(System.out).println(42); System.in.read(); } }"""


@pytest.mark.parametrize(
    "name, source", [("a.py", "print(2 * int(input())); open(0).read()"), ("Main.java", JAVA_WITHOUT_FLUSH)]
)
def test_a_forgotten_flush_is_found_without_waiting_for_the_wall_limit(ws, name, source):
    if name.endswith(".java") and not shutil.which("javac"):
        pytest.skip("Java is not installed")
    ws.problem({"1": ("\n", None)}, time_limit_ms=60000, interactor={"file": ws.write("ask.py", ASKER)})
    test = first_failure(ws.judge(source, name=name, timeout=100))
    assert test["verdict"] == "TLE" and "flush" in test["message"] and test["dialogue"] == "< 21"


@pytest.mark.parametrize(
    "later",
    [
        "import threading; threading.Timer(0.4, reply).start()",
        "import signal; signal.signal(signal.SIGALRM, reply); signal.setitimer(signal.ITIMER_REAL, 0.4)",
    ],
)
def test_a_program_that_something_will_wake_is_not_taken_for_stuck(ws, later):
    ws.problem({"1": ("\n", None)}, time_limit_ms=5000, interactor={"file": ws.write("ask.py", ASKER)})
    source = f"input()\ndef reply(*_): print(42, flush=True)\n{later}\nopen(0).read()"
    assert ws.judge(source, name="a.py")["verdict"] == "PC"


def test_a_passing_test_shows_its_credit_message_and_dialogue_on_request(ws):
    ws.problem({"1": ("\n", None), "2": ("\n", None)}, interactor={"file": ws.write("ask.py", ASKER)},
               solutions=[{"file": ws.write("a.py", "print(2 * int(input()))"), "expect": "PC"}])
    assert "slow" not in ws.grader("run").out
    out = ws.grader("run", "--verbose").out
    assert out.count("PC 50%") == 2 and out.count("slow") == 2 and "dialogue" not in out
    out = ws.grader("run", "--test", "2").out
    assert "PC on test 2\n  points 0.5 slow\n  credit: 50%\n" in out and "    < 21\n    > 42\n" in out


def test_a_manager_shares_the_early_stop_and_the_dialogue_of_a_pass(ws):
    manager = "import sys\nr, w = open(sys.argv[1]), open(sys.argv[2], 'w')\nprint(21, file=w, flush=True)\n"
    manager += "print(int(r.readline() == '42\\n'))"
    ws.problem({"1": ("\n", None)}, time_limit_ms=60000, manager={"file": ws.write("manager.py", manager)})
    test = ws.judge("print(2 * int(input()))", "--test", "1", name="a.py")["tests"][0]
    assert (test["verdict"], test["dialogue"]) == ("AC", "< 21\n> 42")
    test = first_failure(ws.judge("print(2 * int(input())); open(0).read()", name="a.py", timeout=100))
    assert test["verdict"] == "TLE" and "flush" in test["message"] and test["dialogue"] == "< 21"
