"""A setter's daily use: tests of checkers and validators, waivers, defaults, and old tasks in Python 2."""
import os
import shutil

import pytest

from exports import export
from harness import c_program

ADD = "print(sum(map(int, input().split())))\n"


def findings(ws, *arguments):
    finished = ws.grader("verify", "--strict", "--json", "-", *arguments)
    return [(one["kind"], one["message"]) for one in finished.json["findings"] if one["level"] != "note"]


def test_the_checker_template_passes_its_own_tests_and_blames_the_jury_for_a_bad_answer(ws):
    assert ws.grader("new", "p", "--type", "checker").status == 0
    assert findings(ws) == []
    for output, message in [("01 2", "l must be an integer from 1 to 5"), ("1", "expected r"), ("1 2 3", "more than")]:
        result = ws.judge(f"print({output!r})\n", "--test", "sample-1", name="a.py")
        (test,) = [test for test in result["tests"] if test["name"] == "sample-1"]
        assert test["verdict"] == "WA" and message in test["message"]
    ws.write("testdata/p/sample-1.out", "1 1\n")
    finished = ws.run("solutions/p/solution.cpp", "--test", "sample-1")
    assert finished.result["verdict"] == "JE" and "the output has a larger sum" in finished.out


def test_tests_of_the_checker_and_validators_are_run_here_and_in_a_kattis_package(ws):
    accepts_two_numbers = c_program('long a, b; return scanf("%ld %ld", &a, &b) != 2;')
    ws.problem(checker="float:0.1", validator=ws.write("v.c", accepts_two_numbers), solutions=[ws.write("a.py", ADD)])
    for name, text in {"invalid_input/short.in": "1\n", "invalid_input/long.in": "1 2 3\n",
                       "valid_output/1.near.out": "3.05\n", "valid_output/2.out": "3\n",
                       "invalid_output/own.in": "5 5\n", "invalid_output/own.ans": "10\n",
                       "invalid_output/own.out": "10.5\n", "invalid_output/1.out": "4\n"}.items():
        ws.write("checkers/p/" + name, text)
    wanted = [("lenient-validator", "nothing rejects the invalid input long"),
              ("lenient-checker", "the checker accepts the invalid output own"),
              ("strict-checker", "the checker rejects the valid output 2")]
    assert findings(ws) == wanted
    assert export(ws, "kattis", "out").status == 0
    assert findings(ws, "--problem", "out") == wanted
    assert export(ws, "kattis", "again", problem="out").status == 0
    assert findings(ws, "--problem", "again") == wanted
    ws.write("checkers/p/valid_output/nobody.out", "1\n")
    assert "nobody.out: error: call it TEST.out" in ws.grader("verify").err


def test_an_invalid_input_keeps_its_white_space(ws):
    ws.problem({"1": ("1\n", "1\n"), "2": ("2\n", "2\n")}, spec="n:1..2")
    ws.write("checkers/p/invalid_input/no-newline.in", "1")
    ws.write("checkers/p/invalid_input/windows.in", "1\r\n")
    assert findings(ws) == []


@pytest.mark.parametrize("spec, inputs, unreached", [
    ("n:1..9; require n % 2 == 0", ["2", "8"], []),
    ("n:1..10; require prime(n)", ["2", "7"], []),
    ("s:brackets{1..5}", ["()", "(())"], []),
    ("a[2]:0..100; require sum(a) <= 10", ["0 10", "1 2"], []),
    ("n:1..11; require prime(n)", ["2", "7"], ["upper bound of n (11)"]),
    ("a[2]:0..1e9 distinct", ["0 5", "1 2"], ["upper bound of a (1000000000)"]),
])
def test_only_a_bound_that_can_be_reached_is_missed(ws, spec, inputs, unreached):
    ws.problem({str(i): (given + "\n", f"a{i}\n") for i, given in enumerate(inputs)}, spec=spec)
    assert [message.split("reaches the ")[1] for _, message in findings(ws)] == unreached


@pytest.mark.parametrize("answers, is_found", [(["-1"] * 4 + ["7"], True), (["No\nNO"] * 3 + ["NO\nYES"], True),
                                               (["NO", "YES"] * 3, False), (["-1 2"] * 4 + ["7"], False)])
def test_mostly_trivial_answers_are_found(ws, answers, is_found):
    ws.problem({str(i): (f"{i}\n", answer + "\n") for i, answer in enumerate(answers)})
    assert [kind for kind, _ in findings(ws)] == ["trivial-answer"] * is_found


def test_a_waiver_covers_only_what_it_names_and_needs_a_reason(ws):
    waiver = {"kind": "unreached-bound", "about": "bound of a", "reason": "Any a is alike."}
    ws.problem(spec="a:1..99 b:2..99", waive=[waiver, {"kind": "tight-limit", "reason": "Old."}])
    assert findings(ws) == [("unreached-bound", "no test of subtask all reaches the upper bound of b (99)")]
    ws.problem(spec="a:1..99 b:2..22", waive=[waiver, {"kind": "tight-limit", "reason": "Old."}])
    finished = ws.grader("verify", "--strict")
    assert finished.status == 0 and "Waived: Any a is alike." in finished.out
    assert "waiver of tight-limit" in finished.out
    for wrong in [{"kind": "tight-limit"}, {**waiver, "reason": " "}, {**waiver, "kind": "invalid-input"}]:
        ws.problem(waive=[wrong])
        assert ws.grader("verify").status == 2


def test_defaults_hold_where_a_problem_says_nothing(ws):
    ws.config["defaults"] = {"time_limit_ms": 3000, "checker": "float:0.1"}
    ws.problem(name="own", time_limit_ms=500, checker="exact")
    ws.problem()
    nearly = ws.write("a.py", ADD[:-2] + " + .01)\n")
    assert ws.run("--problem", "p", nearly).status == 0 and ws.run("--problem", "own", nearly).status == 1
    assert ws.grader("new", "fresh").status == 0
    for name, limit in [("p", "[3"), ("own", "[500 ms"), ("fresh", "[3")]:
        assert limit in ws.grader("run", "--problem", name, "--test", "*1", nearly).out
    ws.config["defaults"] = {"spec": "n:1"}
    ws.save_config()
    assert 'unknown key "spec"' in ws.grader("list").err


def test_a_subtask_that_passes_but_pays_nothing_says_why(ws):
    ws.problem(subtasks=[{"name": "one", "points": 40, "tests": ["1"]},
                         {"name": "two", "points": 60, "tests": ["2"], "requires": ["one"]}])
    finished = ws.grader("run", "--all", ws.write("a.py", "print(42)\n"))
    assert "two pays nothing, because it requires AC on one" in finished.out


def test_a_checker_without_its_header_is_not_sent_to_flags(ws):
    ws.problem(checker=ws.write("check.c", '#include "mine.h"\n'))
    errors = ws.grader("run", ws.write("a.py", ADD)).err
    assert "include_dirs" in errors and "--flags" not in errors


@pytest.mark.parametrize("start", ["#!/usr/bin/env python2\n", "#!/usr/bin/env pypy\n", "if 0:\n    print 'old'\n"])
def test_a_task_in_python_2_runs_under_it_or_says_once_that_it_is_missing(ws, start):
    for name, text in {"task.yaml": 'name: t\ntitle: T\ntime_limit: 5\nmemory_limit: 256\ninfile: ""\noutfile: ""\n',
                       "gen/GEN": "1\n2\n", "gen/top.py": "TOP = 9\n",
                       "gen/generator.py": start + "import top\nprint(top.TOP)\n",
                       "gen/validator.py": start, "sol/solution.py": start + "print(input())\n"}.items():
        ws.write("t/" + name, text)
    (ws.root / "bin").mkdir()
    finished = ws.grader("run", "--problem", "t", env={"PATH": str(ws.root / "bin")})
    assert finished.status == 2 and finished.err.count("Python 2 is not installed") == 1, finished
    if start.startswith("#!"):
        # Debian has no Python 2, so the third stands in for it.
        os.symlink(shutil.which("python3", path="/usr/bin"), ws.root / "bin/python2")
        assert ws.grader("run", "--problem", "t", env={"PATH": str(ws.root / "bin")}).status == 0
