"""What goes back to a class: a page for each student, and the gradebook's CSV."""
import pytest

from classes import ONE_TEST, RIGHT, WRONG, grade, moodle, read_csv, totals, write_all, zipped
from harness import files_in

ECHO = "import sys\ntext = sys.stdin.read()\nprint(text)\nprint(text, file=sys.stderr)\n"
CRASH = "raise ValueError(input())\n"
QUOTING_CHECKER = """import sys
given, output, answer = (open(name).read().strip() for name in sys.argv[1:4])
print("wrong answer checker saw", given, output, answer, file=sys.stderr)
sys.exit(3 if output == "break" else output != answer)
"""
SECRET_TESTS = {"a-SECRET-NAME": ("SECRET-INPUT\n", "SECRET-ANSWER\n"), "sample": ("open-input\n", "open-answer\n")}


def pages(ws):
    return {name: content.decode() for name, content in files_in(ws.root / "pages").items()}


@pytest.mark.parametrize("checker", [{}, {"checker": "check.py"}])
def test_a_page_has_nothing_of_a_hidden_test_or_of_another_student(ws, checker):
    ws.write("check.py", QUOTING_CHECKER)
    ws.problem(SECRET_TESTS, hidden=["a-*"], **checker)
    secret = ws.root / "testdata/p/a-SECRET-NAME.in"
    programs = {
        "Echo": ("p.py", ECHO),
        "Crasher": ("p.py", CRASH),
        "Twin": ("p.py", CRASH),
        "Breaker": ("p.py", 'print("break" if "SEC" in input() else "open-answer")'),
        "Includer": ("p.c", f'#include "{ws.root}/link.h"\n'),
    }
    (ws.root / "link.h").symlink_to(secret)
    ws.write("class.zip", zipped({moodle(name, 1, file): source for name, (file, source) in programs.items()}))
    finished = grade(ws, "class.zip", "--feedback", "pages", "--csv", "marks.csv")
    assert "SECRET-INPUT" in finished.out, "the teacher's own report has it"
    written = pages(ws)
    assert sorted(written) == sorted(f"{name}.html" for name in programs)
    for name, page in written.items():
        assert "SECRET" not in page and str(ws.cache) not in page
        assert [student for student in programs if student in page] == [name.removesuffix(".html")]
    assert "SECRET" not in (ws.root / "marks.csv").read_text()
    for words in ["open-input", "Standard error", "Hidden tests", "checker saw" if checker else "Your output"]:
        assert words in written["Echo.html"]
    assert "Twin/p.py" in written["Twin.html"] and "ValueError: open-input" in written["Twin.html"]
    assert "The compiler's messages" in written["Includer.html"]
    notes = {row[1]: row[-1] for row in read_csv(ws, "marks.csv")}
    assert notes["Breaker"].endswith(("JE" if checker else "WA") + " on a hidden test")
    assert notes["Echo"].startswith("p: WA on test sample (")


def test_a_packages_secret_tests_are_hidden(ws):
    write_all(ws, "p", {"problem.yaml": "name: P\n", ".timelimit": "5", "data/secret/1.in": "SECRET\n"})
    ws.write("p/data/secret/1.ans", "1\n"), ws.write("class/one/p.py", ECHO)
    assert grade(ws, "class", "--problem", "p", "--feedback", "pages").result["verdict"] == "WA"
    assert "SECRET" not in pages(ws)["one.html"]


def test_pages_replace_only_pages_and_wait_for_a_sound_problem(ws):
    ws.problem(ONE_TEST)
    write_all(ws, "class", {"a:b/p.py": RIGHT, "a?b/p.py": WRONG})
    assert 'none is "hidden"' in grade(ws, "class", "--feedback", "pages").err
    assert "100 of 100" in pages(ws)["a_b.html"] and "0 of 100" in pages(ws)["a_b (2).html"]
    ws.write("class/index/p.py", RIGHT), ws.write("pages/index.html", "mine")
    assert grade(ws, "class", "--feedback", "pages").status == 2 and pages(ws)["index.html"] == "mine"
    ws.problem({"2": ("1 1\n", None)})
    assert grade(ws, "class", "--feedback", "early").status == 2 and not (ws.root / "early").exists()


def with_roster(ws, roster, *flags):
    ws.write("roster.csv", roster)
    return grade(ws, "class", "--roster", "roster.csv", "--csv", "marks.csv", *flags)


def test_moodles_worksheet_comes_back_filled_in(ws):
    ws.problem({**ONE_TEST, "2": ("0 0\n", "0\n"), "3": ("2 2\n", "4\n")}, subtasks=[
        {"name": "all", "points": 3, "tests": ["*"], "scoring": "sum"}
    ])
    write_all(ws, "class", {moodle("Same Name", 12, "p.py"): RIGHT, moodle("Same Name", 11, "p.py"): WRONG})
    finished = with_roster(ws, (
        'Identifier,"Full name",Grade,"Maximum Grade","Online text","Last modified (grade)","Feedback comments"\n'
        'Participant 11,Same Name,,20.00,"two\nlines",-,\n'
        "Participant 12,Same Name,5.00,20.00,=1+1,-,Well done\n"
        "Participant 13,Absent,,20.00,,-,\n"
        "Participant 14,Excused,17.00,20.00,,-,\n"
    ), "--feedback", "pages")
    assert totals(finished) == {
        ("Same Name", "11"): 1, ("Same Name", "12"): 3, ("Absent", "13"): 0, ("Excused", "14"): 0
    }
    why = 'p: WA on test 1 (line 1, column 1: expected "3", found "0")'
    heading, *rows = read_csv(ws, "marks.csv")
    assert heading[6:] == ["Feedback comments", "total", "p", "late", "notes"]
    assert [row[2:] for row in rows] == [
        ["6.67", "20.00", "two\nlines", "-", why, "1", "1", "", why],
        ["20", "20.00", "'=1+1", "-", "Well done", "3", "3", "", ""],
        ["0", "20.00", "", "-", "no submission", "0", "", "", "no submission"],
        ["17.00", "20.00", "", "-", "", "0", "", "", "no submission"],
    ]
    assert "3 points count as 20" in finished.err
    assert sorted(pages(ws)) == ["Absent.html", "Excused.html", "Same Name (11).html", "Same Name (12).html"]


def test_canvass_gradebook_comes_back_with_one_column_filled_in(ws):
    ws.problem(ONE_TEST)
    write_all(ws, "class", {"onestudent_1_5_p.py": RIGHT, "oldname_2_6_p.py": RIGHT, "threestudent_9_7_p.py": RIGHT})
    roster = (
        "Student;ID;SIS Login ID;Section;HW 1 (77);HW 2 (78)\n;;;;Manual Posting;\n    Points Possible;;;;12,50;10\n"
        "One, Student;1;s1;A;;9\nTwo, Student;2;s2;A;;8\nThree, Student;3;s3;A;;7\n"
    )
    finished = with_roster(ws, roster, "--grade-column", "HW 1")
    assert totals(finished) == {
        ("One, Student", "1"): 100, ("Two, Student", "2"): 100, ("Three, Student", "3"): 0, ("threestudent", "9"): 100
    }
    rows = read_csv(ws, "marks.csv", ";")
    assert [row[4:] for row in rows] == [
        ["HW 1 (77)", "HW 2 (78)"], ["Manual Posting", ""], ["12,50", "10"],
        ["12,5", "9"], ["12,5", "8"], ["0", "7"], ["12,5", ""],
    ]
    assert rows[-1][:2] == ["threestudent (9)", ""] and "was not found in roster.csv" in finished.err
    assert "no column is called" in with_roster(ws, roster, "--grade-column", "HW 3").err


@pytest.mark.parametrize(
    "roster, folder, name",
    [
        ("학번,이름\r\n1,학생\r\n2,결석\r\n".encode("cp949"), moodle("학생", 2, ""), "학생"),
        ("Class list\n\nNo\tName\n7\t학생\n8\tAbsent\n".encode("utf-16"), "7", "학생"),
        ("sep=;\nNachname;Vorname\nOne;Student\nTwo;Student\n", moodle("Student One", 5, ""), "One Student"),
        ('\ufeff"Last name","First name",Email\nOne,Student,s1@example.org\nTwo,Student,\n', "s1", "Student One"),
        ("identifier,github_username,github_id,name\nStudent One,cat,1,Cat\nStudent Two,,,\n", "cat", "Student One"),
        ("Student One\nStudent Two\n", "onestudent_1_2_", "Student One"),
    ],
    ids=["code page", "title", "other language", "address", "github", "no heading"],
)
def test_rosters_as_spreadsheets_save_them(ws, roster, folder, name):
    ws.problem(ONE_TEST)
    ws.write(f"class/{folder}{'' if folder.endswith(('/', '_')) else '/'}p.py", RIGHT)
    finished = with_roster(ws, roster)
    assert [(row["student"], row["score"]) for row in finished.json["standings"]][0] == (name, 100), finished
    heading, present, absent = (ws.root / "marks.csv").read_text("utf-8-sig").splitlines()
    assert heading.endswith("notes") and "100" in present and absent.endswith("no submission")


def test_a_name_that_two_rows_have_marks_neither(ws):
    ws.problem(ONE_TEST)
    write_all(ws, "class", {"Same/p.py": RIGHT, "Other/p.py": RIGHT})
    finished = with_roster(ws, "id,name,notes\n1,Same,a\n2,Same,b\n3,Other,c\n,Total,\n")
    assert "roster.csv:2 gets no marks" in finished.err
    rows = read_csv(ws, "marks.csv")
    assert rows[0][-1] == "notes (grader)"
    assert [row[:4] for row in rows[1:]] == [
        ["1", "Same", "a", ""], ["2", "Same", "b", ""], ["3", "Other", "c", "100"], ["", "Total", "", ""],
        ["", "Same", "", "100"],
    ]


@pytest.mark.parametrize(
    "roster, words",
    [
        ("", "the roster is empty"),
        (zipped({"xl/workbook.xml": ""}), "save it as CSV"),
        ('name,id\none,1\n"two,2\nthree,3\n', "roster.csv:3"),
        ("name,id\nnobody,1\n", "no row has the name"),
        ('name,Grade,Maximum Grade\none,,"1,000"\n', "roster.csv:2"),
        ("name\n" + "one\n" * 20_000, "limit of 20,000 rows"),
    ],
    ids=["empty", "xlsx", "quote", "strangers", "maximum", "rows"],
)
def test_a_bad_roster_is_refused(ws, roster, words):
    ws.problem(ONE_TEST)
    ws.write("class/one/p.py", RIGHT)
    finished = with_roster(ws, roster)
    assert finished.status == 2 and words in finished.err
