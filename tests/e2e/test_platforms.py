"""Exports as platforms lay them out, and projects as IDEs save them."""
import shutil

import pytest

from classes import ONE_TEST, RIGHT, WRONG, by_student, column, grade, totals, with_roster, write_all, zipped
from harness import c_sum

GRADESCOPE = """---
submission_1:
  :submitters:
  - :name: Ann One
    :sid: '71'
    :email: a_one@example.org
  :created_at: 2026-03-02 02:00:00.123456000 -08:00
  :results:
    output: |-
%s
    tests:
    - name: x
  :history:
  - :id: 1
    :created_at: 2026-02-01 00:00:00.000000000 Z
submission_2:
  :submitters:
  - :name: Bo Two
    :email: b_two@example.org
  :created_at: 2026-03-01 10:00:00.000000000 Z
""" % "\n".join(["      " + "x" * 99] * 11000)

# In each, Ann's right work is a day late, after a wrong attempt if the platform keeps those. Bo's is on time.
EXPORTS = {
    "blackboard": {
        "HW_1_a_one_attempt_2026-03-01-09-00-00_p.py": WRONG,
        "HW_1_a_one_attempt_2026-03-02-10-00-00_p.py": RIGHT,
        "HW_1_a_one_attempt_2026-03-02-10-00-00.txt": "Name: Ann One (a_one)\r\nAssignment: HW_1\r\n",
        "HW_1_b_two_attempt_2026-03-01-10-00-00_p.py": RIGHT,
    },
    "brightspace": {
        "12-56 - Ann One - Mar 2, 2026 105 PM/p.py": RIGHT,
        "12-56 - Ann One - Mar 2, 2026 1205 AM/p.py": WRONG,
        "13-56 - Bo Two - Mar 1, 2026 1159 PM - p.py": RIGHT,
        "index.html": "",
    },
    "sakai": {
        "HW 1/One, Ann(a_one)/Submission attachment(s)/p.py": RIGHT,
        "HW 1/One, Ann(a_one)/Feedback Attachment(s)/p.py": WRONG,
        "HW 1/One, Ann(a_one)/timestamp.txt": "2026-03-02T10:00:00.5Z",
        "HW 1/Two, Bo(b_two)/Submission attachment(s)/p.py": RIGHT,
        "HW 1/Two, Bo(b_two)/timestamp.txt": "20260301100000123",
        "HW 1/grades.csv": "",
    },
    "gradescope": {
        "assignment_7_export/submission_metadata.yml": GRADESCOPE,
        "assignment_7_export/submission_1/p.py": RIGHT,
        "assignment_7_export/submission_2/p.py": RIGHT,
    },
    "vpl": {
        "One Ann 12 a_one/2026-03-01-10-00-00/p.py": WRONG,
        "One Ann 12 a_one/2026-03-02-10-00-00/p.py": RIGHT,
        "One Ann 12 a_one/2026-03-02-10-00-00.ceg/execution.txt": "",
        "Two Bo 13 b_two/2026-03-01-10-00-00/p.py": RIGHT,
    },
}
ROSTER = "Name,Email\nAnn One,a_one@example.org\nBo Two,b_two@example.org\n"
LATE = {"deadline": "2026-03-01 23:59 +00:00", "percent_per_day": 10}


@pytest.mark.parametrize("platform", EXPORTS)
def test_an_export_gives_its_students_their_last_work_and_its_time(ws, platform):
    ws.problem(ONE_TEST, late=LATE)
    for export in (write_all(ws, "class", EXPORTS[platform]), ws.write("class.zip", zipped(EXPORTS[platform]))):
        finished = with_roster(ws, ROSTER, exports=[export])
        assert finished.status == 0 and finished.json["notes"] == [], finished
        assert column(ws, "total") == ["90", "100"] and column(ws, "late") == ["true", ""]


def test_a_login_tells_namesakes_apart_and_a_contradiction_gives_no_mark(ws):
    ws.problem(ONE_TEST)
    write_all(ws, "class", {"Kim, Jo(k1)/Submission attachment(s)/p.py": RIGHT,
                            "Kim, Jo(k2)/Submission attachment(s)/p.py": WRONG})
    assert with_roster(ws, "Name,Login\nJo Kim,k2\nJo Kim,k1\n").status == 0
    assert column(ws, "total") == ["0", "100"]
    (ws.root / "marks.csv").unlink()
    assert with_roster(ws, "Name,Login\nJo Kim,k2\nAl Lee,k1\n").status == 2
    assert "100" not in column(ws, "total")


def test_a_blackboard_receipt_without_a_file_gives_no_mark(ws):
    ws.problem(ONE_TEST)
    write_all(ws, "class", {"HW_a_attempt_2026-03-01-09-00-00_p.py": RIGHT,
                            "HW_b_attempt_2026-03-01-09-00-00.txt": "Name: Bo (b)\nSubmission Field:\nprint(3)\n"})
    assert totals(grade(ws, "class"), 2) == {("a", "a"): 100, ("Bo", "b"): None}


def test_each_member_of_a_gradescope_group_gets_the_mark(ws):
    ws.problem(ONE_TEST)
    index = "submission_1:\n  :submitters:\n  - {':name': A, ':sid': 1}\n  - {':name': B, ':sid': 2}\n"
    write_all(ws, "class", {"submission_metadata.yml": index, "submission_1/p.py": RIGHT})
    assert totals(grade(ws, "class")) == {("A", "1"): 100, ("B", "2"): 100}


@pytest.mark.parametrize("files, ids", [
    (["red_1_501_9001_p.py", "blue_1_502_9002_p.py"], {"501", "502"}),
    (["red_1_501_9001_p.py", "blue_2_502_9002_p.py"], {"501", "502"}),
    (["red_7_501_9001_p.py", "ann_502_9002_p.py"], {"501", "502"}),
    (["ann_501_9001_20231234_p.py", "bo_502_9002_20231235_p.py"], {"501", "502"}),
    (["ann_11_901_20231234_p.py", "bo_12_902_p.py"], {"11", "12"}),
])
def test_a_canvas_name_may_end_in_a_number_and_a_file_start_with_one(ws, files, ids):
    ws.problem(ONE_TEST)
    assert {id for _, id in totals(grade(ws, write_all(ws, "class", dict.fromkeys(files, RIGHT))))} == ids


def test_a_layout_of_ones_own(ws):
    ws.problem(ONE_TEST, late=LATE)
    write_all(ws, "class", {"around/s1-Ann/2026-03-01T10-00/p.py": RIGHT, "around/s1-Ann/notes.txt": "",
                            "around/s2-Bo-Two/2026-03-03T10-00/p.py": RIGHT})
    finished = grade(ws, "class", "--layout", "{id}-{student}/{time}/")
    assert totals(finished) == {("Ann", "s1"): 100, ("Bo-Two", "s2"): 80}
    assert "notes.txt does not fit --layout" in finished.json["notes"][0]
    for layout, cause in [("{name}/", "is not one of"), ("{student}", "must end"), ("*/", "needs {student}"),
                          ("{student}{id}/", "between"), ("{student/", "is not one of")]:
        refused = grade(ws, "class", "--layout", layout)
        assert refused.status == 2 and cause in refused.err, refused


def test_a_folder_around_a_class_is_not_a_student_and_a_students_folder_is(ws):
    ws.problem(ONE_TEST)
    write_all(ws, "class", {"hw/ann/p.py": RIGHT, "hw/bo.zip": zipped({"p.py": WRONG})})
    assert totals(grade(ws, "class")) == {("ann", ""): 100, ("bo", ""): 0}
    write_all(ws, "one", {"ann/main.py": RIGHT, "ann/docs/a.txt": "", "ann/data/b.txt": ""})
    assert totals(grade(ws, "one")) == {("ann", ""): 100}


@pytest.mark.skipif(not shutil.which("mcs"), reason="mcs is not installed")
def test_a_visual_studio_project(ws):
    ws.problem(ONE_TEST)
    write_all(ws, "class/ann/App/App", {
        "App.csproj": "",
        "Program.cs": "namespace App { class Program { static void Main() { System.Console.WriteLine(Sum.Of()); } } }",
        "Adder.cs": "namespace App { static class Sum { public static int Of() { return 3; } } }",
        "Properties/AssemblyInfo.cs": '[assembly: System.Reflection.AssemblyTitle("App")]',
        "obj/Debug/Made.cs": "class Made { static void Main() {} }",
    })
    assert totals(grade(ws, "class")) == {("ann", ""): 100}


@pytest.mark.skipif(not shutil.which("javac"), reason="javac is not installed")
def test_a_package_line_does_not_hide_a_class_from_its_stub(ws):
    stub = "public class Check { public static void main(String[] a) { System.out.println(Sum.of()); } }"
    ws.problem(ONE_TEST, name="Sum", stubs={"java": ws.write("Check.java", stub)})
    write_all(ws, "class/ann/src/edu/hw", {
        "Sum.java": "/* mine */ package edu.hw;\nimport edu.hw.Three;\npublic class Sum { static int of() { return "
                    "Three.VALUE; } }",
        "Three.java": "package edu.hw;\npublic class Three { static final int VALUE = 3; }",
    })
    assert totals(grade(ws, "class")) == {("ann", ""): 100}


def test_one_file_counts_for_each_problem_whose_function_it_defines(ws):
    for name, function in [("a", "add"), ("b", "plus")]:
        stubs = {"python": ws.write(f"{name}.py", f"import solution\nprint(solution.{function}(1, 2))\n"),
                 "c": ws.write(f"{name}.c", c_sum(f"{function}(a, b)", prelude=f"long {function}(long, long);"))}
        ws.problem(ONE_TEST, name=name, stubs=stubs)
    add, plus = "def add(x, y): return x + y\n", "def plus(x, y): return x + y\n"
    in_c = "long add(long x, long y) { return x + y; }\nlong plus(long x, long y) { return x + y; }\n"
    files = {"both/hw.py": add + plus, "c/hw.c": in_c, "half/hw.py": plus, "apart/x.py": plus, "apart/y.py": add}
    ws.write("class.zip", zipped(files))
    assert {name: mark for (name, _), mark in totals(grade(ws, "class.zip")).items()} == {
        "both": 200, "c": 200, "half": 100, "apart": 200}
    again = by_student(grade(ws, "class.zip"))
    assert again["both", "b"]["cached"] and again["c", "b"]["cached"]
