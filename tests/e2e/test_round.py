"""A contestant's round: seeing a failure, remembering what worked, and Python functions as judges."""
import json
import shutil

import pytest

from harness import GRADER, SPIN, c_program, first_failure

ECHO = "print(input())\n"
GUESSER = """low, high = 1, %d
while True:
    middle = (low + high) // 2
    print(middle, flush=True)
    reply = input()
    if reply == "=":
        break
    low, high = (middle + 1, high) if reply == ">" else (low, middle - 1)
"""
INTERACTOR = """import random
def interact(seed):
    secret = random.randint(1, 16)
    for _ in range(5):
        guess = int(input())
        print("=" if guess == secret else ">" if secret > guess else "<")
        if guess == secret:
            return
    assert False, f"did not find {secret}"
"""


def problem(ws, source, *samples, name="a.py"):
    for number, (given, answer) in enumerate(samples, 1):
        ws.write(f"test/a/sample-{number}.in", given)
        ws.write(f"test/a/sample-{number}.out", answer)
    return ws.write(name, source)


@pytest.mark.parametrize("mistake, verdict", [("n += n == 7", "WA"), ("assert n != 7", "RE")])
def test_the_failing_dataset_is_shown_whatever_the_answers_lengths(ws, mistake, verdict):
    sizes = [2, 1, 3, 5, 4, 7, 2, 6]
    given = f"{len(sizes)}\n" + "".join(f"{n}\n{' '.join(['9'] * n)}\n" for n in sizes)
    source = f"for _ in range(int(input())):\n n = int(input()); input(); {mistake}\n for _ in range(n): print(n)\n"
    problem(ws, source, (given, "".join(f"{n}\n" * n for n in sizes)))
    finished = ws.run("a.py")
    failure = first_failure(finished.result)
    assert failure["verdict"] == verdict
    assert failure["dataset"] == {"number": 6, "count": 8, "input": "7\n9 9 9 9 9 9 9\n"}
    assert "input of dataset 6 of 8\n    7\n" in finished.err


def test_items_that_depend_on_each_other_are_no_datasets(ws):
    source = "for x in sorted(tuple(input().split()) for _ in range(int(input()))): print(x[1])\n"
    problem(ws, source, ("6\n9 1\n8 2\n7 3\n6 4\n5 5\n4 6\n", "6\n5\n0\n3\n2\n1\n"))
    assert "dataset" not in first_failure(ws.run("a.py").result)


def test_a_number_selects_a_sample_and_shows_all_of_it(ws):
    long = "".join(f"{n}\n" for n in range(1000, 1300))
    problem(ws, ECHO, ("1\n", "1\n"), (long, long.replace("1299", "end")))
    ws.write("test/a/added-2.in", "5\n")
    shown = ws.grader("run", "a.py", "--test", "2").out
    assert "on test sample-2" in shown and shown.count("    1200\n") == 2 and "    end\n" in shown
    assert ws.grader("exec", "a.py", "--test", "2").out == "1000\n"


@pytest.mark.parametrize(
    "name, source",
    [
        ("a.c", c_program(SPIN)),
        ("a.py", "import signal\nsignal.alarm(30)\ndef f(a):\n  while -1 not in a: pass\nf(list(range(9999)))\n"),
    ],
)
def test_a_tle_names_the_line_that_took_the_time(ws, name, source):
    problem(ws, source, ("1\n", "1\n"), name=name)
    hottest = first_failure(ws.run(name, "--time-limit-ms", 200).result)["hot_lines"][0]
    assert hottest["file"] == name and hottest["source"].startswith(("alarm(30); for", "while -1"))


def test_a_contest_has_no_setters_words_and_passes_over_empty_sources(ws):
    problem(ws, ECHO, ("1\n", "1\n"), ("2\n", "3\n"))
    ws.write("test/b/sample-1.in", "1\n")
    ws.write("b.cpp", "\n")
    finished = ws.grader("run")
    assert finished.status == 1 and finished.out.count('expected "3"') == 1
    assert not any(word in finished.out for word in ["Score", "expected AC", "as expected", "--problem"])
    assert "b.cpp is empty: not started" in finished.out and finished.out.endswith("a.py: WA, passed 1 of 2 tests.\n")
    assert ws.grader("run", "b.cpp").status == 2


@pytest.mark.parametrize(
    "source, answer, checker",
    [
        ("print(1 / 3)", "0.3333333\n", "float:1e-6"),
        ("print(1 / 3)", "0.3333\n", "float:1e-4"),
        ("print(2, 1)", "1 2\n", "unordered-tokens"),
        ("print('b 1\\na 2')", "a 2\nb 1\n", "unordered-lines"),
        ("print(input('Enter n: '))", "1\n", "numbers"),
        ("print(1000000001)", "1000000000\n", None),
    ],
)
def test_the_checker_that_fits_is_named_and_one_step_sets_it(ws, source, answer, checker):
    problem(ws, source, ("1\n", answer))
    shown = ws.grader("run", "a.py").out
    if checker is None:
        assert "--checker" not in shown
        return
    assert f"--checker {checker} --remember\n" in shown
    assert ws.grader("run", "a.py", "--checker", checker, "--remember").status == 0
    assert ws.grader("run", "a.py").status == 0


@pytest.mark.parametrize("answer, code", [("4\u00a05", "U+00A0"), ("\u22124 5", "U+2212"), ("\uff14 5", "U+FF14")])
def test_a_character_that_looks_like_ascii_is_named(ws, answer, code):
    problem(ws, "print(4, 5)", ("1\n", answer + "\n"))
    assert code in first_failure(ws.run("a.py").result)["message"]


def test_a_verdict_from_the_set_up_has_its_remedy(ws):
    problem(ws, "import pypyjit", ("1\n", "1\n"))
    assert "--language pypy" in ws.grader("run", "a.py").out
    assert "just to start" in ws.grader("run", "a.py", "--memory-limit-mib", 2).out
    ws.write("a.py", "x = [0] * 10**7")
    assert "just to start" not in ws.grader("run", "a.py", "--memory-limit-mib", 40).out
    ws.write("shelf/dice.py", "")
    ws.write("a.py", "import dice\n" + ECHO)
    shown = ws.grader("run", "a.py", env={"PYTHONPATH": str(ws.root / "shelf")}).out
    ws.write("config.json", "{" + shown.split("add to config.json: ")[1].splitlines()[0] + "}")
    assert ws.grader("run", "a.py").status == 0


@pytest.mark.skipif(not shutil.which("rustc"), reason="needs rustc")
def test_a_missing_crate_has_its_remedy(ws):
    problem(ws, "use mine::one;\nfn main() { one(); }", ("1\n", "1\n"), name="a.rs")
    assert "--extern" in ws.grader("run", "a.rs").out


def test_remembering_keeps_the_users_text_and_only_what_worked(ws):
    problem(ws, "print(int(input()) % 7)", ("100\n", "2\n"))
    settings = ws.root / ws.write("test/a/grader.json", '{"checker": "exact", // mine\n "title": "T"}')
    before = settings.read_text()
    ws.write("broken.py", "1 / 0")
    assert ws.grader("run", "a.py", "--checker", "broken.py", "--remember").status == 2
    assert settings.read_text() == before
    ws.write("slow.py", "n = int(input())\nprint(n if n < 8 else 2)")
    flags = ["--spec", "n:1..9", "--reference", "slow.py", "--checker", "tokens"]
    assert ws.grader("stress", "a.py", *flags, "--remember").status == 1
    assert '"checker": "tokens", // mine\n "title": "T"}' in settings.read_text()
    failure = ws.grader("stress", "a.py", "--json", "-").json["failure"]
    assert failure["input"] == "7\n" and len(failure["replay"].split()) == 5
    assert ws.shell(failure["replay"]).status == 1
    assert ws.grader("run", "a.py").status == 0, "the narrow spec must not reject the sample"


def test_a_generator_is_remembered_until_a_spec_replaces_it(ws):
    problem(ws, "print(int(input()) % 1000)", ("1\n", "1\n"))
    ws.write("a_brute.py", ECHO)
    ws.write("gen.py", "import sys\nprint(sys.argv[1])")
    ws.grader("stress", "a.py", "--generator", "gen.py {5000..6000}", "--shrink-time", 0, "--remember")
    assert ws.grader("stress", "a.py", "--shrink-time", 0, "--json", "-").json["failure"]["input"] == "5000\n"
    ws.grader("stress", "a.py", "--spec", "n:1..9", "--cases", 1, "--remember")
    assert ws.grader("stress", "a.py", "--cases", 9).status == 0


def test_a_brute_force_is_found_by_its_name(ws):
    ws.write("test/1.in", "1\n")
    ws.write("test/1.out", "1\n")
    ws.write("a.py", "print(int(input()) % 7)")
    ws.write("a_brute.py", ECHO)
    assert ws.grader("stress", "a.py", "--spec", "n:1..9", "--save").status == 1
    assert [path.read_text() for path in ws.root.glob("test/a/stress-*.out")] == ["7\n"]
    assert ws.shell(f"echo 8 | '{GRADER}' add a.py").status == 0
    assert (ws.root / "test/a/added-1.out").read_text() == "8\n"


@pytest.mark.parametrize(
    "body, verdict, message",
    [
        ("assert int(output) == int(input) + int(answer)", "AC", ""),
        ("assert int(output) < 3, 'too large'", "WA", "too large"),
        ("assert output == answer", "WA", "assert output == answer"),
        ("return False", "WA", "rejected"),
        ("if output == answer: return True", "JE", "returned nothing here"),
        ("return 'wrong'", "JE", "returned 'wrong'"),
        ("int(output) / 0", "JE", "ZeroDivisionError"),
    ],
)
def test_a_checker_may_be_a_function(ws, body, verdict, message):
    problem(ws, "print(3)", ("1\n", "2\n"))
    ws.write("check.py", f"def check(input, output, answer):\n    {body}\n")
    (test,) = ws.run("a.py", "--checker", "check.py").result["tests"]
    assert test["verdict"] == verdict and message in test["message"]


def test_a_function_of_another_name_accepts_nothing_and_a_program_stays_one(ws):
    problem(ws, "print(3)", ("1\n", "2\n"))
    ws.write("check.py", "def verify(input, output, answer):\n    assert False\n")
    assert ws.run("a.py", "--checker", "check.py").result["verdict"] == "JE"
    ws.write("check.py", "def check(a, b, c):\n    assert b == c\nif __name__ == '__main__':\n    check(1, 1, 1)\n")
    assert ws.run("a.py", "--checker", "check.py").result["verdict"] == "WA"
    ws.write("check.py", "import sys\ndef check(a):\n    sys.exit(a != 3)\ncheck(int(open(sys.argv[2]).read()))\n")
    assert ws.run("a.py", "--checker", "check.py").result["verdict"] == "AC"


def test_the_brute_force_answers_small_tests_in_run(ws):
    problem(ws, "print(2)", ("1\n", "2\n"))
    ws.write("test/a/more.in", "2\n")
    ws.write("a_brute.py", "print(2 * int(input()))")
    assert ws.run("a.py").result["verdict"] == "WA"
    ws.write("test/a/more.in", "2\n" * 5000)
    assert "not judged" in ws.grader("run", "a.py").out


def test_an_interactor_with_a_seed_needs_no_generator(ws):
    problem(ws, GUESSER % 16, (">\n=\n", "8\n12\n"))
    ws.write("test/a/grader.json", json.dumps({"interactive": True}))
    ws.write("judge.py", INTERACTOR)
    assert "--interactor FILE" in ws.grader("run", "a.py").err
    assert ws.grader("run", "a.py", "--interactor", "judge.py", "--remember").status == 0
    ws.write("a.py", GUESSER % 13)
    finished = ws.grader("stress", "a.py", "--seed", 1, "--shrink-time", 0)
    assert finished.status == 1 and "did not find 1" in finished.out and "> 7\n" in finished.out, finished


def test_weights_that_happen_to_exceed_an_end_do_not_spoil_the_guess(ws):
    ws.write("test/1.in", "4 5\n1\n4 1 1\n1 2 7\n1 3 8\n2 3 9\n2 4 9\n")
    assert "graph" in ws.grader("spec").out
