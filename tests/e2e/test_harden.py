"""`grader harden`: what it reports is a wrong program that passes, and what it saves stops it."""
import subprocess

import pytest
from harness import files_in, scores

SPEC = "n:1..20; a[n]:-1e9..1e9"
WEAK = {"sample": ("3\n2 2 2\n", "6\n")}
# The sum of the positive numbers.
IN_C = """#include <stdio.h>
int a[20];
int main(void) {
    int n;
    long long sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; ++i) scanf("%d", &a[i]);
    for (int i = 0; i < n; ++i)
        if (a[i] > 0) sum += a[i];
    printf("%lld\\n", sum);
}
"""
IN_PYTHON = "input()\nprint(sum(max(int(word), 0) for word in input().split()))\n"


def set_up(ws, source=IN_C, name="a.c", tests=WEAK, **settings):
    ws.problem(tests, **{"spec": SPEC, "reference": ws.write(name, source), **settings})


def harden(ws, *arguments, time=3600):
    """The number of cases ends the search, and not the clock."""
    return ws.grader("harden", "--cases", 150, "--time", time, "--json", "-", *arguments)


def right_answer(given):
    return f"{sum(max(int(word), 0) for word in given.split()[1:])}\n"


@pytest.mark.parametrize("name, source", [("a.c", IN_C), ("a.py", IN_PYTHON)], ids=["c", "python"])
def test_surviving_mutants_pass_the_tests_until_their_inputs_are_saved(ws, name, source):
    set_up(ws, source, name)
    before = files_in(ws.root)
    found = harden(ws)
    report = found.json
    assert found.status == 1 and not report["ok"] and report["complete"] and report["untested"] == 0, found
    assert files_in(ws.root) == before
    assert report["mutants"] == report["killed"] + report["exposed"] + report["alike"] and report["killed"] > 0
    for survivor in report["holes"]:
        assert survivor["solution"] == name and survivor["expected"] == right_answer(survivor["input"])
        lines = source.splitlines()
        lines[survivor["line"] - 1] = survivor["changed_line"]
        assert ws.judge("\n".join(lines), name="mutant" + name)["verdict"] == "AC", survivor

    saved = harden(ws, "--save").json
    assert 0 < sum(test["closes_hole"] for test in saved["saved"]) <= len(saved["holes"])
    for test in saved["saved"]:
        given = ws.root / test["file"]
        assert given.with_suffix(".out").read_text() == right_answer(given.read_text())
    again = harden(ws, "--save")
    assert again.status == 0 and again.json["holes"] == again.json["saved"] == [], again
    assert again.json["killed"] >= report["killed"] + report["exposed"]


def test_finds_a_narrow_integer_but_lists_no_equivalent_mutant(ws):
    set_up(ws)
    survivors = {one["changed_line"]: one for one in harden(ws).json["holes"]}
    narrow = survivors["int sum = 0;"]
    assert narrow["line"] == 5 and narrow["change"] == "`long long` becomes `int`"
    assert len(narrow["input"].split()) <= 10
    assert "if (a[i] >= 0) sum += a[i];" not in survivors
    shown = ws.grader("harden", "--cases", 150).out
    assert "a.c:5: `long long` becomes `int`; it passes every test, but is WA" in shown and "--save" in shown


def test_a_mutant_that_earns_one_subtask_gets_a_test_there(ws):
    tests = {"small-1": ("2\n5 6\n", None), "large-1": ("4\n1 -7 1000000000 1\n", None)}
    subtasks = [{"name": "small", "points": 40, "where": "n <= 2"}, {"name": "full", "points": 60, "tests": ["*"]}]
    set_up(ws, tests=tests, subtasks=subtasks)
    wrong = IN_C.replace("a[i] > 0", "a[i] > 1")
    assert scores(ws.judge(wrong))["small"] == ("AC", 40)
    (survivor,) = [one for one in harden(ws, "--save").json["holes"] if "a[i] > 1" in one["changed_line"]]
    assert survivor["subtasks"] == ["small"] and int(survivor["input"].split()[0]) <= 2
    assert scores(ws.judge(wrong))["small"] == ("WA", 0)


def test_samples_alone_are_enough_and_the_guess_is_said(ws):
    for number, given in enumerate(["3\n1 2 3\n", "1\n50\n", "2\n-4 0\n"]):
        ws.write(f"test/{number}.in", given)
        ws.write(f"test/{number}.out", right_answer(given))
    ws.write("a.c", IN_C.replace("a[20]", "a[1000]"))
    guessed = ws.grader("harden", "a.c", "--cases", 150)
    assert guessed.status == 0 and "guessed from the samples" in guessed.out, guessed
    refused = ws.grader("harden", "a.c", "--save")
    assert refused.status == 2 and "grader spec" in refused.err and not list(ws.root.rglob("harden-*")), refused
    ws.write("a.spec", ws.grader("spec", "a.c").out)
    assert harden(ws, "a.c", "--save").json["saved"]


def test_submissions_that_score_in_full_but_are_wrong(ws):
    set_up(ws)
    ws.write("class/ann/p.py", IN_PYTHON)
    ws.write("class/bob/p.py", "input()\nprint(sum(map(int, input().split())))\n")
    ws.write("class/cy/p.py", "print(0)\n")
    ws.write("class/dee/p.c", "no")
    finished = harden(ws, "--submissions", "class")
    (survivor,) = [one for one in finished.json["holes"] if one["line"] == 0]
    assert "bob" in survivor["solution"] and "-" in survivor["input"]
    assert finished.json["submissions"] == 3 and "1 submission could not be built" in finished.err


def test_no_input_is_saved_on_which_the_original_has_undefined_behaviour(ws):
    probe = subprocess.run(["gcc", "-fsanitize=address,undefined", "-xc", "-", "-o", ws.root / "probe"],
                           input=b"int main(){}", capture_output=True)
    if probe.returncode != 0:
        pytest.skip("no sanitizers")
    set_up(ws, IN_C.replace("long long sum", "int sum").replace("%lld", "%d"))
    finished = harden(ws, "--save")
    assert "trips a sanitizer" in finished.err and finished.json["saved"], finished
    for test in finished.json["saved"]:
        assert int(right_answer((ws.root / test["file"]).read_text())) < 2**31


def test_a_mutant_that_does_not_compile_costs_no_others(ws):
    source = IN_C.replace("int n;", "int n; struct { int bits : 1; } flag = {0}; enum { one = 1 }; (void)flag;")
    set_up(ws, source)
    report = harden(ws).json
    set_up(ws)
    plain = harden(ws).json
    assert (report["killed"], report["exposed"]) == (plain["killed"], plain["exposed"])


def test_says_when_time_ran_out(ws):
    set_up(ws)
    finished = harden(ws, "--fresh", time="0.001")
    assert not finished.json["complete"] and finished.json["untested"] > 0 and "time ran out" in finished.err


@pytest.mark.parametrize("source, words", [
    (IN_C.replace("sum = 0", "sum = 1"), "fails test sample"),
    ("int main(", "does not compile"),
    ('#include <stdio.h>\nint main(void) { puts("6"); }', "nothing to mutate"),
])
def test_refuses_a_solution_that_it_cannot_start_from(ws, source, words):
    set_up(ws)
    finished = harden(ws, ws.write("b.c", source), "--save")
    assert finished.status == 2 and words in finished.err and not finished.json["ok"], finished
    assert finished.json["saved"] == []
