"""Kattis packages, clause by clause: scores, what is passed over, and what DOMjudge and BAPCtools add."""
import os
import shutil

import pytest

from harness import c_program, c_sum, verdicts
from test_kattis import GROUPED, MODERN, kattis, results

LIMIT = "limits: {time_limit: 2}\n"
SUM = "print(sum(map(int, input().split())))\n"
SCORER = "import sys\nif sys.argv[4:]: open(sys.argv[3] + 'score.txt', 'w').write(sys.argv[4])\nexit(42)"


def judged(ws, source=SUM, *arguments):
    return ws.run("--problem", "pack", ws.write("mine.py", source), *arguments)


@pytest.mark.parametrize(
    "settings, verdict, score",
    [
        ("accept_score: 0\noutput_validator_flags: 25", "AC", 50),
        ("accept_score: 10\nrange: 0 100", "PC", 20),
        ("range: 0 100\noutput_validator_flags: 60", "JE", 0),
        ("range: 10 inf\noutput_validator_flags: 2", "JE", 0),
        ("range: -inf +inf\ngrader_flags: avg no_errors\noutput_validator_flags: 2500000000.5", "AC", 2500000000.5),
    ],
)
def test_legacy_scores_from_a_validator(ws, settings, verdict, score):
    files = {"output_validators/v.py": SCORER, "data/secret/testdata.yaml": settings}
    kattis(ws, "type: scoring\nvalidation: custom score\n" + LIMIT, files, ("secret/1", "secret/2"))
    result = judged(ws).result
    assert (result["verdict"], result["score"]) == (verdict, score)


def test_settings_for_all_groups_in_problem_yaml(ws):
    kattis(ws, "type: scoring\ngrading: {accept_score: 7}\n" + LIMIT, {})
    assert judged(ws).result["score"] == 21


def test_partially_accepted_is_accepted_by_the_groups_and_below_the_maximum(ws):
    files = {
        "data/secret/testdata.yaml": "on_reject: continue",
        "data/secret/a/testdata.yaml": "grader_flags: min always_accept\naccept_score: 40",
        "data/secret/b/testdata.yaml": "grader_flags: min\naccept_score: 60",
        "submissions/partially_accepted/full.c": c_sum(),
        "submissions/partially_accepted/no_a.c": c_sum("a == 1 ? 0 : a + b"),
        "submissions/partially_accepted/no_b.c": c_sum("a == 4 ? 0 : a + b"),
    }
    kattis(ws, "type: scoring\n" + LIMIT, files, GROUPED[1:])
    found = [(result["score"], result["as_expected"]) for result in results(ws, 1).values()]
    assert found == [(100, False), (60, True), (0, False)]
    alone = ws.run("--problem", "pack", ws.write("a.c", c_sum()), "--subtask", "b").result
    assert alone["score"] == 60


def test_secret_may_not_score_more_than_its_maximum(ws):
    groups = {f"data/secret/{name}/test_group.yaml": "max_score: 60" for name in "ab"}
    kattis(ws, MODERN + "type: scoring\n" + LIMIT, groups, GROUPED)
    finished = judged(ws)
    assert finished.status == 2 and "scores 120, outside its range of 0 to 100" in finished.err
    assert ws.judge(c_sum("a == 2 ? 0 : a + b"), "--problem", "pack")["score"] == 60


def test_what_is_passed_over_is_named_and_the_package_still_loads(ws):
    kattis(
        ws,
        "validator_flag: x\nvalidator_flags: sloppy\nvalidator_flags: ''\nlimits: {memroy: 5}\nvalidation: default\n",
        {
            "domjudge-problem.ini": "; comment\ntimelimit = '2' ; seconds\ntimelimt=3\n",
            "data/secret/testdata.yaml": "on_rejct: break\naccept_score: 5",
            "data/secret/3.in.gz": "",
            "output_validators/v.py": "",
            "submissions/loose.py": "",
            "submissions/accepted/sum.py": SUM,
            "submissions/submissions.yaml": "accepted: {permited: [AC]}\nacepted/*: {}",
        },
    )
    finished = ws.run("--problem", "pack")
    notes = "\n".join(finished.json["notes"])
    assert finished.status == 0 and len(finished.result["tests"]) == 3 and finished.result["time_limit_ms"] == 2000
    for words in [
        'problem.yaml:1:1: unknown key "validator_flag"; did you mean "validator_flags"?',
        '"validator_flags" appears twice',
        '"memroy"; did you mean "memory"',
        '"timelimt"',
        '"on_rejct"',
        '"accept_score" has no effect',
        "3.in.gz",
        "output_validators: it is not used",
        "loose.py",
        '"permited"; did you mean "permitted"',
        '"acepted/*" matches no submission',
    ]:
        assert words in notes
    verified = ws.grader("verify", "--problem", "pack", "--strict")
    assert verified.status == 1 and "validator_flag" in verified.out


def test_a_package_without_secret_tests(ws):
    kattis(ws, LIMIT, {}, ("sample/1",))
    finished = judged(ws)
    assert finished.status == 2 and "data/secret: error: there are no tests" in finished.err
    assert ws.run("--problem", "pack/data/sample", "mine.py").status == 0


@pytest.mark.parametrize(
    "name, text, words",
    [
        ("data/secret/1 (copy).in", "", "it cannot be judged"),
        ("data/secret/large ones/1.in", "", "it cannot be judged"),
        ("data/secret/empty/.gitkeep", "", "there are no tests"),
        ("data/secrets/4.in", "", "tests belong in"),
        ("output_validators/v.py", "", "must say whether this judges"),
        ("domjudge-problem.ini", "special_compare=float", "special_compare names a program"),
        ("domjudge-problem.ini", "special_run=guess", "special_run names a program"),
        ("domjudge-problem.ini", "special_compare_args=float_tolerance 1e6", "accepts 0 for any number"),
        ("data/secret/testdata.yaml", "output_validator_flags: float_relative_tolerance 1", "accepts 0 for any"),
        ("data/testdata.yaml", "output_validator_flags: float_absolute_tolerance 1e6", "accepts 0 for every"),
    ],
)
def test_what_would_change_a_verdict_is_not_passed_over(ws, name, text, words):
    kattis(ws, LIMIT, {name: text})
    finished = judged(ws)
    assert finished.status == 2 and words in finished.err, finished


def without_problem_yaml(ws, files, *tests):
    kattis(ws, "", files, *tests)
    os.remove(ws.root / "pack/problem.yaml")


def test_domjudges_settings_alone_make_a_package(ws):
    ini = "timelimit=1.5\nspecial_compare_args=float_absolute_tolerance 2\n"
    without_problem_yaml(ws, {"domjudge-problem.ini": ini})
    result = judged(ws, SUM.replace("print(", "print(2 + ")).result
    assert (result["verdict"], result["time_limit_ms"]) == ("AC", 1500)
    assert judged(ws, SUM.replace("print(", "print(3 + ")).result["verdict"] == "WA"
    shutil.move(ws.root / "pack/data/secret", ws.root / "pack/tests")
    assert judged(ws).status == 2


def test_without_problem_yaml_the_groups_show_the_scoring(ws):
    files = {
        "data/sample/testdata.yaml": "accept_score: 0",
        "data/secret/testdata.yaml": "on_reject: continue\ngrader_flags: accept_if_any_accepted",
        "data/secret/a/testdata.yaml": "grader_flags: min\naccept_score: 40",
        "data/secret/b/testdata.yaml": "grader_flags: min\naccept_score: 60",
        "submissions/accepted/full.c": c_sum(),
        "submissions/partially_accepted/no_b.c": c_sum("a == 1 || a == 4 ? 0 : a + b"),
    }
    without_problem_yaml(ws, files, GROUPED)
    full, part = results(ws, 0).values()
    assert (full["score"], part["score"], verdicts(part)["sample/1"]) == (100, 40, "WA")


def test_without_problem_yaml_a_validator_judges_and_scores(ws):
    without_problem_yaml(ws, {".timelimit": "2", "output_validators/v.py": "exit(43)"})
    assert judged(ws).result["verdict"] == "WA"
    ws.write("pack/output_validators/v.py", "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write('7')\nexit(42)")
    assert judged(ws).result["score"] == 14
    ws.write("pack/output_validators/v.py", "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write('0')\nexit(43)")
    assert judged(ws).result["verdict"] == "WA"


def test_without_problem_yaml_what_is_unknown_gets_no_verdict(ws):
    without_problem_yaml(ws, {".timelimit": "2", "data/secret/1.ans": "0.50000"}, ("secret/1",))
    assert [judged(ws, f"print('{text}')").status for text in ("0.50000", "0.7", "0.5")] == [0, 1, 2]
    assert judged(ws, "print(0.5)", "--checker", "float").status == 0
    shutil.make_archive(ws.root / "zipped", "zip", ws.root / "pack")
    assert "--checker float" in ws.run("--problem", "zipped.zip", "mine.py").err
    ws.write("pack/data/sample/1.interaction", "<1\n>2\n")
    assert "no interactor" in judged(ws).err


def test_a_folder_that_cannot_be_read_is_an_error(ws):
    kattis(ws, LIMIT, {})
    os.symlink("gone", ws.root / "pack/data/secret/large")
    finished = ws.grader("list", "--problem", "pack")
    assert finished.status == 2 and "secret/large: error: the link leads nowhere" in finished.err


def test_expectations(ws):
    files = {
        "submissions/accepted/zero.py": "print(0)",
        "submissions/good/sum.py": SUM,
        "submissions/mixed/as_said.py": "# @EXPECTED_RESULTS@: CORRECT, WRONG-ANSWER\nprint(0)",
        "submissions/mixed/not_as_said.py": "# @EXPECTED_RESULTS@: CORRECT, TIMELIMIT\nprint(0)",
        "submissions/other/lower.py": SUM,
        "submissions/other/upper.py": SUM,
        "submissions/submissions.yaml": "accepted: {permitted: [WA], 'secret/{ 1, 2 }': {required: [WA]}}\n"
        "good: &good {permitted: [AC], sample: {required: [AC]}}\n"
        "other/lower.py: {<<: *good, use_for_time_limit: lower}\nother/upper.py: {use_for_time_limit: upper}\n",
    }
    kattis(ws, MODERN + LIMIT, files, ("secret/1", "secret/2"))
    assert [result["as_expected"] for result in results(ws, 1).values()] == [True, True, True, False, True, False]
    # The reference is a submission that must be right, and a link is no duplicate.
    for extension in ("in", "ans"):
        os.symlink(f"1.{extension}", ws.root / f"pack/data/secret/3.{extension}")
    findings = ws.grader("verify", "--problem", "pack", "--json", "-").json["findings"]
    assert {finding["kind"] for finding in findings if finding["level"] != "note"} == {"missed-expectation"}


def test_the_verdict_that_is_not_permitted_is_the_one_explained(ws):
    kattis(ws, LIMIT, {"submissions/wrong_answer/bad.c": c_sum("0", before="if (a == 3) abort();")})
    shown = ws.grader("run", "--problem", "pack", "--all").out
    assert "RE on test secret/2" in shown and "WA on test" not in shown


def test_a_message_is_found_anywhere_in_the_judges_message(ws):
    files = {
        "output_validator/v.py": "import sys\n"
        "open(sys.argv[3] + 'judgemessage.txt', 'w').write('x' * 99999 + 'a cycle')\nexit(43)",
        "submissions/wrong_answer/a.py": "",
        "submissions/wrong_answer/b.py": "",
        "submissions/submissions.yaml": "'*/a.py': {message: a cycle}\n'*/b.py': {message: a tree}",
    }
    kattis(ws, MODERN + LIMIT, files, ("secret/1",))
    assert [result["as_expected"] for result in results(ws, 1).values()] == [True, False]


def test_legacy_groups_choose_validators_and_give_them_flags(ws):
    files = {
        "output_validators/flags/check.c": c_program("return argc == 6 && *argv[5] == 'b' ? 42 : 43;"),
        "output_validators/flags/a_helper.py": "",
        "output_validators/bare.c": c_program("return argc == 4 ? 42 : 43;"),
        "output_validators/notes.template": "No program.",
        "input_validators/v.py": "import sys\nexit(42 if sys.argv[1:] == ['n=1'] else 43)",
        "data/testdata.yaml": "input_validator_flags: {name: v, flags: n=1}",
        "data/sample/testdata.yaml": "output_validator_flags: bare",
        "data/secret/testdata.yaml": "output_validator_flags: {name: flags, flags: a b}",
    }
    kattis(ws, "validation: custom\n" + LIMIT, files)
    assert judged(ws).status == 0
    ws.write("pack/output_validators/third.scala", "")
    assert ws.grader("run", "--problem", "pack", "mine.py").status == 2


def test_constants_are_text_in_the_packages_files(ws):
    files = {
        "data/test_group.yaml": "args: [{{k}}, {{k.value}}, '{{none}}']\ninput_validator_args: [{{big.short}}]",
        "input_validators/v.py": "import sys\nexit(42 if sys.argv[1:3] == ['1e3', '5'] else 43)",
    }
    kattis(ws, MODERN + LIMIT + "constants: {k: 5, big: {value: 1000, short: 1e3}}", files)
    mine = "import sys\nassert sys.argv[1:] == ['5', '5', '{{none}}'] and len('{{k}}') == 5\n" + SUM
    assert judged(ws, mine).status == 0
    ws.write("pack/include/python3/limits.py", "K = {{k}}")
    assert judged(ws, "import limits\nassert limits.K == 5\n" + mine).status == 0


def test_stated_limits_are_exact_and_bind_only_what_they_name(ws):
    slow = c_sum(before="while (clock() < 150000) {}", prelude="#include <time.h>")
    files = {"submissions/accepted/slow.c": slow, "submissions/rejected/big/__main__.py": SUM + "#" * 600}
    kattis(ws, MODERN + "limits: {validation_time: 0.05, output: 1, code: 1}", files, ("secret/1",))
    ws.write("pack/submissions/rejected/big/more.py", "#" * 600)
    assert [result["verdict"] for result in results(ws, 1).values()] == ["AC", "CE"]
    assert judged(ws, "print('\\ufeff11')").result["verdict"] == "WA"
    ws.write("pack/data/secret/1.ans", "1\n" * 450000)
    assert judged(ws, "print('1 \\n' * 450000)").result["verdict"] == "OLE"


def test_a_solution_sees_the_end_of_what_an_interactor_says(ws):
    talk = "import os, sys\nos.write(1, b'x\\n' * 3)\nos.close(1)\nexit(42 if sys.stdin.read() == '3\\n' else 43)"
    kattis(ws, MODERN + "type: interactive\n" + LIMIT, {"output_validator/talk.py": talk}, ("secret/1",))
    count = "import sys\nlines = sys.stdin.readlines()\n"
    for ending, verdict in [("print(len(lines))", "AC"), ("print(0)", "WA"), ("exit(1)", "RE")]:
        assert verdicts(judged(ws, count + ending).result) == {"secret/1": verdict}
    # One that lingers after closing it has still rejected first.
    ws.write("pack/output_validator/talk.py", "import os, time\nos.close(1)\ntime.sleep(0.1)\nexit(43)")
    assert judged(ws, "input()").result["verdict"] == "WA"
