"""What was not judged has no mark, and marks outlast later runs."""
import pytest

from classes import ONE_TEST, RIGHT, WRONG, column, grade, moodle, pages, totals, with_roster, write_all
from harness import files_in

ROSTER = "name,HW\nann,\nbo,7\n"
WORKSHEET = "Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments\n"
FRAGILE_CHECKER = "import sys\ntext = open(sys.argv[2]).read()\nsys.exit(3 if 'boom' in text else text != '3\\n')\n"


@pytest.mark.parametrize(
    "files, status",
    [
        ({"p.odd": ""}, 3),
        ({"p.py": "print('boom')"}, 2),
        ({"p_1.py": RIGHT, "p_2.py": WRONG}, 2),
        ({"work.rar": "x"}, 2),
        ({"homework.swift": "x"}, 2),
    ],
    ids=["toolchain", "judge", "two files", "archive", "language"],
)
def test_work_that_was_not_judged_leaves_the_cell_and_the_page(ws, files, status):
    ws.config["languages"] = {"odd": {"extensions": [".odd"], "run": ["no-such-interpreter", "{source}"]}}
    ws.problem(ONE_TEST, checker=ws.write("check.py", FRAGILE_CHECKER))
    for student in ["bo", "cy"]:
        write_all(ws, f"class/{student}", files)
    ws.write("class/ann/p.py", RIGHT)
    finished = with_roster(ws, ROSTER + "cy,\n", "--grade-column", "HW", "--feedback", "pages")
    assert totals(finished, status) == {("ann", ""): 100, ("bo", ""): None, ("cy", ""): None}
    assert not finished.json["ok"] and "p, bo, cy:" in finished.err.split("No mark until")[1]
    assert column(ws, "HW") == ["100", "7", ""]
    assert sorted(pages(ws)) == ["ann.html", "cy.html"] and " of 100" not in pages(ws)["cy.html"]
    assert grade(ws, "class", "--csv", "plain.csv").status == status
    assert column(ws, "total", "plain.csv") == ["100", "", ""]


def test_one_value_is_shown_everywhere(ws):
    tests = {**ONE_TEST, "2": ("0 0\n", "0\n"), "3": ("1 -1\n", "0\n")}
    ws.problem(tests, subtasks=[{"name": "all", "points": 100, "tests": ["*"], "scoring": "sum"}])
    ws.write("class/" + moodle("Ann", 1, "p.py"), WRONG)
    finished = with_roster(ws, WORKSHEET + "Participant 1,Ann,,,100,\n", "--feedback", "pages")
    assert totals(finished) == {("Ann", "1"): 66.66} and "66.67" not in finished.err
    assert column(ws, "Grade") == column(ws, "total") == ["66.66"] and "<h1>66.66 of 100" in pages(ws)["Ann.html"]


@pytest.mark.parametrize("flags", [[], ["--roster", "roster.csv"], ["--roster", "roster.csv", "--grade-column", "HW"]])
def test_grading_one_student_again_leaves_the_others(ws, flags):
    ws.problem(ONE_TEST)
    names = [f"s{i}" for i in range(6)]
    ws.write("roster.csv", "name,HW\n" + "".join(f"{name},\n" for name in names))
    write_all(ws, "class", {f"{name}/p.py": WRONG for name in names})
    command = ["run", "--submissions", "class", "--csv", "marks.csv", "--feedback", "pages", *flags]
    assert ws.grader(*command).status == 0
    write_all(ws, "class", {f"{name}/p.py": RIGHT for name in names})
    graders = [ws.start(*command, "--student", name) for name in names[:4]]
    assert [(grader.communicate(), grader.returncode)[1] for grader in graders] == [0] * 4
    assert column(ws, "HW" if "HW" in flags else "total") == ["100"] * 4 + ["0"] * 2
    assert ["<h1>100 of" in pages(ws)[f"{name}.html"] for name in names] == [True] * 4 + [False] * 2


def test_a_later_batch_leaves_the_earlier_one(ws):
    ws.problem(ONE_TEST)
    ws.write("first/" + moodle("Ann", 1, "p.py"), RIGHT), ws.write("late/" + moodle("Bo", 2, "p.py"), RIGHT)
    ws.write("roster.csv", WORKSHEET + "Participant 1,Ann,Submitted for grading,,10,\nParticipant 2,Bo,,,10,\n")
    alone = grade(ws, "late", "--roster", "roster.csv", "--csv", "alone.csv")
    assert alone.status == 2 and "Ann: the roster says" in alone.err and column(ws, "Grade", "alone.csv") == ["", "10"]
    for export in ["first", "late"]:
        assert grade(ws, export, "--roster", "roster.csv", "--csv", "marks.csv", "--feedback", "pages").status == 0
        assert grade(ws, export, "--csv", "plain.csv").status == 0
    assert column(ws, "Grade") == ["10", "10"] and column(ws, "total", "plain.csv") == ["100", "100"]
    assert all("<h1>10 of 10" in page for page in pages(ws).values())


def test_a_later_batch_that_lacks_a_problem_gives_it_no_zero(ws):
    ws.problem(ONE_TEST), ws.problem(ONE_TEST, name="q")
    write_all(ws, ".", {"first/ann/p.py": RIGHT, "late/ann/q.py": RIGHT})
    assert grade(ws, "first", "--csv", "marks.csv").status == 0
    finished = grade(ws, "late", "--csv", "marks.csv")
    assert finished.status == 2 and "no file for p" in finished.err and column(ws, "p") == ["100"]
    assert totals(grade(ws, "first", "late", "--csv", "marks.csv")) == {("ann", ""): 200}


def uploads(ws):
    """Ann hands in the same file again, two days late."""
    ws.problem(ONE_TEST, late={"deadline": "2026-03-01 23:59", "percent_per_day": 20})
    ws.write("roster.csv", "Username,HW\nann,\nbo,\n")
    for export, student, day in [("first", "ann", 1), ("first", "bo", 1), ("late", "ann", 3)]:
        ws.write(f"{export}/HW_{student}_attempt_2026-03-0{day}-09-00-00_p.py", RIGHT)


@pytest.mark.parametrize("roster, flags", [
    ([], []),
    (["--roster", "roster.csv"], []),
    (["--roster", "marks.csv"], []),
    (["--roster", "marks.csv"], ["--grade-column", "HW"]),
])
def test_a_later_batch_lowers_no_mark_but_a_regrade_does(ws, roster, flags):
    uploads(ws)
    title = "HW" if flags else "total"
    flags = [*flags, "--csv", "marks.csv", "--feedback", "pages"]
    assert grade(ws, "first", *(["--roster", "roster.csv"] if roster else []), *flags).status == 0
    before = pages(ws)
    finished = grade(ws, "late", *roster, *flags)
    assert finished.status == 2 and column(ws, title) == ["100", "100"] and pages(ws) == before
    (ann,) = [row for row in finished.json["standings"] if row["student"] == "ann"]
    assert ann["mark"] is None and ann["score"] is None and not finished.json["ok"]
    for part in ["earlier mark of 100 stays", "alone gives 60", "give the earlier export too"]:
        assert part in ann["withheld"] and part in finished.err
    assert grade(ws, "first", "late", *roster, *flags).status == 0 and column(ws, title) == ["100", "100"]

    finished = grade(ws, "late", *roster, *flags, "--student", "ann")
    assert finished.status == 0 and "ann is lowered from 100 to 60" in finished.err
    ws.write("testdata/p/1.out", "4\n")
    finished = grade(ws, "first", "late", *roster, *flags)
    assert finished.status == 0 and "bo is lowered from 100 to 0" in finished.err and column(ws, title) == ["0", "0"]


@pytest.mark.parametrize("cell", ["", "0"])
@pytest.mark.parametrize("flags", [[], ["--grade-column", "HW"]])
def test_a_mark_that_only_the_replaced_file_has_is_not_lowered_in_silence(ws, cell, flags):
    uploads(ws)
    ws.write("roster.csv", f"Username,HW\nann,{cell}\nbo,\n")
    ws.write("late/HW_ann_attempt_2026-03-03-09-00-00_p.py", WRONG)
    flags = ["--roster", "roster.csv", "--csv", "marks.csv", *flags]
    assert grade(ws, "first", *flags).status == 0
    finished = grade(ws, "first", "late", *flags)
    assert finished.status == 0 and "ann is lowered from 100 to 0" in finished.err


def test_marks_that_may_be_of_another_assignment_are_neither_kept_nor_lost(ws):
    ws.problem(ONE_TEST)
    write_all(ws, ".", {"class/ann/p.py": RIGHT, "late/bo/p.py": RIGHT})
    assert with_roster(ws, "name,HW\nann,\nbo,\n", "--grade-column", "HW").status == 0
    before = files_in(ws.root)
    refused = grade(ws, "late", "--roster", "roster.csv", "--grade-column", "HW", "--csv", "marks.csv")
    assert refused.status == 2 and "give --roster marks.csv" in refused.err and files_in(ws.root) == before
    assert grade(ws, "late", "--roster", "marks.csv", "--grade-column", "HW", "--csv", "marks.csv").status == 0
    assert column(ws, "HW") == ["100", "100"]


def test_a_typed_mark_is_not_lowered_in_silence_and_a_word_stays(ws):
    ws.problem(ONE_TEST)
    write_all(ws, "class", {"ann/p.py": WRONG, "bo/p.py": WRONG})
    finished = with_roster(ws, "name,HW\nann,93\nbo,EX\n", "--grade-column", "HW")
    assert "ann is lowered from 93 to 0" in finished.err and 'bo: the roster\'s "EX" stays' in finished.err
    assert finished.status == 2 and column(ws, "HW") == ["0", "EX"]


def test_a_regrade_replaces_only_the_graders_own_comment(ws):
    ws.problem(ONE_TEST)
    names = ["Ann", "Bo", "Cy"]
    write_all(ws, "class", {moodle(name, i, "p.py"): WRONG for i, name in enumerate(names)})

    def worksheet(comments):
        return WORKSHEET + "".join(f"Participant {i},{names[i]},,,10,{text}\n" for i, text in enumerate(comments))

    assert with_roster(ws, worksheet([""] * 3)).status == 0
    own = column(ws, "Feedback comments")[0]
    assert own.startswith("p: WA on a hidden test")
    write_all(ws, "class", {moodle(name, i, "p.py"): RIGHT for i, name in enumerate(names)})
    edited = own.replace("WA", "Nearly")
    assert with_roster(ws, worksheet([own, own + " See me.", edited])).status == 0
    assert column(ws, "Feedback comments") == ["", "See me.", edited]
    heading = (ws.root / "marks.csv").read_text().splitlines()[0]
    assert grade(ws, "class", "--roster", "marks.csv", "--csv", "again.csv").status == 0
    assert (ws.root / "again.csv").read_text().splitlines()[0] == heading


@pytest.mark.parametrize("earlier", ["40", "100"])
def test_a_bare_total_may_be_for_the_problem_that_a_late_batch_lacks(ws, earlier):
    ws.problem(ONE_TEST), ws.problem(ONE_TEST, name="q")
    ws.write("class/ann/q.py", RIGHT)
    assert with_roster(ws, f"name,HW\nann,{earlier}\nbo,200\n", "--grade-column", "HW").status == 2
    assert column(ws, "HW") == [earlier, "200"]


@pytest.mark.parametrize(
    "roster, flags",
    [
        ("Student,ID,Section,HW\n  Points Possible,,,10\nAnn,1,A,\n", ["--grade-column", "HW"]),
        ("Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 1,Ann,,,10\nParticipant 7,Bo,Team,,10\n", []),
        ("name\nAnn\nTeam\nTeam\n", []),
    ],
    ids=["maximum", "group", "namesakes"],
)
def test_grading_again_changes_nothing(ws, roster, flags):
    ws.problem(ONE_TEST)
    write_all(ws, "class", {moodle("Ann", 1, "p.py"): RIGHT, moodle("Team", 7, "p.py"): WRONG})
    first = with_roster(ws, roster, "--feedback", "pages", *flags)
    before = files_in(ws.root)
    for again in ["roster.csv", "marks.csv"]:
        finished = grade(ws, "class", "--roster", again, "--csv", "marks.csv", "--feedback", "pages", *flags)
        after = {name: text.replace(b"marks.csv:", b"roster.csv:") for name, text in files_in(ws.root).items()}
        assert finished.status == first.status and after == before
