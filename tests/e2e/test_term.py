"""Marks over a term: deadlines, adjustments, regrades, and what a class's failures have in common."""
import datetime
import random

import pytest

from classes import ONE_TEST, RIGHT, WRONG, by_student, column, grade, moodle, pages, totals, with_roster, write_all
from harness import c_sum

POLICY = {"deadline": "2026-03-01 23:59", "percent_per_day": 25}


def upload(login, time, file="p.py"):
    return f"HW_{login}_attempt_{time}_{file}"


def marks(finished, status=0):
    return {name: mark for (name, _), mark in totals(finished, status).items()}


def with_adjustments(ws, table):
    ws.config["adjustments"] = ws.write("adjustments.csv", table)
    ws.save_config()


def test_each_day_that_has_begun_costs_its_share(ws):
    ws.problem(ONE_TEST, late=POLICY)
    over = datetime.datetime(2026, 3, 2)
    dice = random.Random(1)
    delays = [-1, 0, 86399, 86400, *(dice.randrange(-2 * 86400, 400 * 86400) // 10 ** (i % 3) for i in range(20))]
    times = [(over + datetime.timedelta(seconds=delay)).strftime("%Y-%m-%d-%H-%M-%S") for delay in delays]
    write_all(ws, "class", {upload(f"s{i}", time): RIGHT for i, time in enumerate(times)})
    assert marks(grade(ws, "class")) == {
        f"s{i}": 100 if delay < 0 else max(0, 75 - 25 * (delay // 86400)) for i, delay in enumerate(delays)}


def test_extensions_and_adjustments_are_on_the_page_and_outlast_a_regrade(ws):
    ws.config["late"] = {**POLICY, "extensions": {"bo": "2026-03-03"}}
    ws.problem({"1": ("1 2\n", "3\n"), "2": ("2 2\n", "5\n")},
               subtasks=[{"name": "all", "points": 100, "tests": ["*"], "scoring": "sum"}])
    with_adjustments(ws, "Reason;Student;Problem;Points\n<b>style;ann;p;-2,5\ncopied;cy;P;-200\n")
    write_all(ws, "class", {upload("ann", "2026-03-02-08-00-00"): RIGHT, upload("bo", "2026-03-03-23-59-59"): RIGHT,
                            upload("cy", "2026-03-01-08-00-00"): RIGHT,
                            upload("di", "2026-03-01-08-00-00"): "print(3)"})
    command = ["run", "--submissions", "class", "--csv", "marks.csv", "--feedback", "pages", "--json", "last.json"]
    assert ws.grader(*command).status == 0
    assert dict(zip(column(ws, "student"), column(ws, "total"))) == {"ann": "35", "bo": "50", "cy": "0", "di": "50"}
    ws.write("testdata/p/2.out", "4\n")
    regraded = ws.grader(*command, "--baseline", "last.json")
    changes = [line.split() for line in regraded.out.splitlines() if "->" in line]
    assert changes == ["p ann 35 -> 72.5: test 2 WA -> AC".split(), "p bo 50 -> 100: test 2 WA -> AC".split()]
    page = pages(ws)
    assert all(text in page["ann.html"] for text in ("72.5 of 100", "-25 points: 1 day late", "-2.5 points: &lt;b>"))
    assert "due 2026-03-03 by extension" in page["bo.html"]
    with_adjustments(ws, "ann,p,-2.5,<b>style\n")
    assert "0 -> 100: withdrawn: -200 points: copied" in ws.grader(*command, "--baseline", "last.json").out


def test_a_late_upload_costs_only_the_problems_that_it_changes(ws):
    ws.config["late"] = POLICY
    for name in "pq":
        ws.problem(ONE_TEST, name=name)
    write_all(ws, "class/ann", {"2026-03-01-08-00-00/p.py": RIGHT, "2026-03-01-08-00-00/q.py": WRONG,
                                "2026-03-02-08-00-00/p.py": RIGHT, "2026-03-02-08-00-00/q.py": RIGHT})
    assert marks(grade(ws, "class")) == {"ann": 175}


def test_a_deadline_needs_times(ws):
    ws.problem(ONE_TEST, late=POLICY)
    write_all(ws, "canvas", {"ann_LATE_101_9001_p.py": RIGHT})
    refused = grade(ws, "canvas", "--csv", "marks.csv")
    assert refused.status == 2 and "has no times" in refused.err and not (ws.root / "marks.csv").exists()
    write_all(ws, "dated", {upload("bo", "2026-03-01-08-00-00"): RIGHT})
    assert marks(grade(ws, "canvas", "dated"), 2) == {"ann": None, "bo": 100}
    write_all(ws, "sakai", {"A(a)/Submission attachment(s)/p.py": RIGHT, "A(a)/timestamp.txt": "2026-03-02T04:00:00Z"})
    assert "needs one too" in grade(ws, "sakai").err
    for offset, mark in [("-05:00", 100), ("+0100", 75)]:
        ws.problem(ONE_TEST, late={**POLICY, "deadline": f"2026-03-01 23:59 {offset}"})
        assert marks(grade(ws, "sakai")) == {"A": mark}


def test_moodles_worksheet_has_the_times_and_says_who_was_late(ws):
    write_all(ws, "class", {moodle("Ann One", 11, "p.py"): RIGHT, moodle("Bo Two", 12, "p.py"): RIGHT})
    worksheet = ("Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\n"
                 'Participant 11,Ann One,Submitted for grading - 1 day late,,10,"Tuesday, 3 March 2026, 12:05 AM"\n'
                 'Participant 12,Bo Two,Submitted for grading - 1 hour early,,10,"Sunday, March 1, 2026, 10:59 PM"\n')
    for settings, grades in [({}, ["10", "10"]), ({"late": POLICY}, ["5", "10"])]:
        ws.problem(ONE_TEST, **settings)
        assert with_roster(ws, worksheet).status == 0
        assert column(ws, "Grade") == grades and column(ws, "late") == ["true", ""]
    write_all(ws, "resit", {moodle("Bo Two", 32, "p.py"): "print(3)"})
    assert marks(with_roster(ws, worksheet, exports=["class", "resit"]), 2) == {"Ann One": 5, "Bo Two": None}


@pytest.mark.parametrize("late, table, cause", [
    ({"deadline": "01/03/2026"}, "", "a time such as"),
    ({"deadline": "2026-02-30"}, "", "a time such as"),
    ({"extensions": {"anne": "2026-03-09"}}, "", 'there is no student "anne"; did you mean "ann"'),
    ({}, "anne,p,1,x", 'adjustments.csv:1: there is no student "anne"'),
    ({}, "ann,q,1,x", 'there is no problem "q"'),
    ({}, "ann,p,10%,x", "expected points"),
    ({}, "ann,p,1,", "the reason is missing"),
    ({}, "ann,p,2,5,neat", "too many cells"),
    ({}, "ann,p,1,x\nann,p,1,x", "an earlier row is the same"),
])
def test_a_mistake_in_the_policy_or_the_table_writes_no_marks(ws, late, table, cause):
    ws.problem(ONE_TEST, late={**POLICY, **late})
    with_adjustments(ws, table)
    finished = grade(ws, write_all(ws, "class", {upload("ann", "2026-03-02-08-00-00"): RIGHT}), "--csv", "marks.csv")
    assert finished.status == 2 and cause in finished.err.replace("error: ", ""), finished
    assert not (ws.root / "marks.csv").exists()


def test_shards_keep_penalties_and_adjustments(ws):
    ws.problem(late=POLICY)
    with_adjustments(ws, "ann,p,-5,style")
    write_all(ws, "class", {upload("ann", "2026-03-02-08-00-00"): RIGHT})
    for part in (1, 2):
        ws.grader("run", "--submissions", "class", "--shard", f"{part}/2", "--json", f"{part}.json")
    assert marks(ws.grader("merge", "1.json", "2.json", "--json", "-")) == {"ann": 70}


def test_late_work_is_new_since_the_baseline_and_can_be_repeated(ws):
    ws.problem(ONE_TEST)
    write_all(ws, "class", {moodle("Ann One", 11, "p.py"): RIGHT})
    ws.write("first.json", with_roster(ws, "Name\nAnn One\nBo Two\nCy\n").out)
    write_all(ws, "late", {"botwo_12_901_p.py": WRONG})
    finished = grade(ws, "class", "late", "--roster", "roster.csv", "--baseline", "first.json")
    assert [(one["solution"], one["message"]) for one in finished.json["changes"]] == [("Bo Two", "new, with 0 points")]
    assert ws.grader(*by_student(finished)["Bo Two", "p"]["command"][1:], "--test", "1").status == 0


def test_the_summary_names_the_checker_that_forgives_prompts(ws):
    ws.problem()
    asks = "print('Sum:', sum(map(int, input('Enter 2 numbers: ').split())))"
    write_all(ws, "class", {"a/p.py": asks, "b/p.py": asks, "c/p.py": RIGHT, "d/p.py": "print('Sum: 3')"})
    (note,) = grade(ws, "class", "--all").json["notes"]
    assert note.startswith("p: 2 of 4 programs fail only by the text") and '"checker": "numbers"' in note
    assert marks(grade(ws, "class", "--checker", "numbers")) == {"a": 100, "b": 100, "c": 100, "d": 0}


@pytest.mark.parametrize("file, source, cause", [
    ("p.py", "class Odd(Exception): pass\ndef f():\n    raise Odd('no')\nf()\n", "Odd: no"),
    ("p.c", "int main(void) {\n  volatile int* p = 0;\n  *p = 1;\n}\n", "null pointer"),
    ("p.c", "int main(void) {\n\n  return x;\n}\n", "undeclared"),
])
def test_a_page_marks_the_line_at_which_a_visible_test_fails(ws, file, source, cause):
    write_all(ws, "class", {f"ann/{file}": source})
    ws.problem(ONE_TEST, hidden=[])
    grade(ws, "class", "--feedback", "pages", "--csv", "marks.csv")
    assert '<span class="line bad"><span class="number">3<' in pages(ws)["ann.html"]
    assert cause in column(ws, "notes")[0]


def test_a_hidden_test_marks_no_line(ws):
    ws.problem(ONE_TEST)
    write_all(ws, "class", {"ann/p.py": "raise KeyError(input())", "bo/p.c": c_sum(before="abort();")})
    grade(ws, "class", "--feedback", "pages", "--csv", "marks.csv")
    assert not any("line bad" in page or "KeyError: " in page for page in pages(ws).values())
    assert "KeyError" not in "".join(column(ws, "notes"))
