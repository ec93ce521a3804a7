"""Which row of a gradebook gets which mark, and in what form."""
import random

import pytest

from classes import ONE_TEST, RIGHT, WRONG, column, moodle, pages, read_csv, totals, with_roster, write_all, zipped

WORKSHEET = "Identifier,Full name,Grade,Maximum Grade\n"
HALF_RIGHT = {
    "tests": {**ONE_TEST, "2": ("0 0\n", "0\n")},
    "subtasks": [{"name": "all", "points": 100, "tests": ["*"], "scoring": "sum"}],
}


def test_moodles_worksheet_comes_back_filled_in(ws):
    ws.problem({**ONE_TEST, "2": ("0 0\n", "0\n"), "3": ("2 2\n", "4\n")}, hidden=[], subtasks=[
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
        ("Same Name", "11"): 6.67, ("Same Name", "12"): 20, ("Absent", "13"): None, ("Excused", "14"): None
    }
    why = 'p: WA on test 1 (line 1, column 1: expected "3", found "0")'
    heading, *rows = read_csv(ws, "marks.csv")
    assert heading[6:] == ["Feedback comments", "total", "p", "late", "notes"]
    assert rows[0][6].startswith(why + " [grader ")
    assert [row[2:] for row in rows] == [
        ["6.67", "20.00", "two\nlines", "-", rows[0][6], "1", "1", "", why],
        ["20", "20.00", "'=1+1", "-", "Well done", "3", "3", "", ""],
        ["", "20.00", "", "-", "", "", "", "", "no submission"],
        ["17.00", "20.00", "", "-", "", "", "", "", "no submission"],
    ]
    assert "3 points count as 20" in finished.err
    assert sorted(pages(ws)) == ["Absent.html", "Same Name (11).html", "Same Name (12).html"]


def test_canvass_gradebook_comes_back_with_one_column_filled_in(ws):
    ws.problem(ONE_TEST)
    write_all(ws, "class", {"onestudent_1_5_p.py": RIGHT, "oldname_2_6_p.py": RIGHT, "threestudent_9_7_p.py": RIGHT})
    roster = (
        "Student;ID;SIS Login ID;Section;HW 1 (77);HW 2 (78)\n;;;;Manual Posting;\n    Points Possible;;;;12,50;10\n"
        "One, Student;1;s1;A;;9\nTwo, Student;2;s2;A;;8\nThree, Student;3;s3;A;;7\n"
    )
    finished = with_roster(ws, roster, "--grade-column", "HW 1")
    assert totals(finished) == {
        ("One, Student", "1"): 12.5, ("Two, Student", "2"): 12.5, ("Three, Student", "3"): None,
        ("threestudent", "9"): 12.5,
    }
    rows = read_csv(ws, "marks.csv", ";")
    assert [row[4:] for row in rows] == [
        ["HW 1 (77)", "HW 2 (78)"], ["Manual Posting", ""], ["12,50", "10"],
        ["12,5", "9"], ["12,5", "8"], ["", "7"], ["12,5", ""],
    ]
    assert rows[-1][:2] == ["threestudent (9)", ""] and "was not found in roster.csv" in finished.err
    assert "no column is called" in with_roster(ws, roster, "--grade-column", "HW 3").err


@pytest.mark.parametrize(
    "roster, folder, name",
    [
        ("학번,이름\r\n1,학생\r\n2,결석\r\n".encode("cp949"), moodle("학생", 2, ""), "학생"),
        ("Class list\n\nNo\tName\n7\t학생\n8\tAbsent\n".encode("utf-16"), "7", "학생"),
        ("sep=;\nNachname;Vorname\nOne;Student\nTwo;Student\n", moodle("Student One", 5, ""), "Student One"),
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
    assert finished.status == 2 and "Same: the name fits roster.csv:2 and roster.csv:3; add" in finished.err
    rows = read_csv(ws, "marks.csv")
    assert rows[0][-1] == "notes (grader)"
    assert [row[:4] for row in rows[1:]] == [
        ["1", "Same", "a", ""], ["2", "Same", "b", ""], ["3", "Other", "c", "100"], ["", "Total", "", ""],
        ["", "Same (whose?)", "", ""],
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
        ("name" + ",c" * 990 + "\none" * 2000, "limit of 1,000,000 cells"),
        ("name,Grade,Maximum Grade\none,,10\ntwo,,20\n", "20 here, but 10"),
        ("name,Grade,Maximum Grade\none,,0\n", "roster.csv:2"),
        ("name,Buddy\ntwo,one\n", 'column 2, "Buddy"'),
    ],
    ids=["empty", "xlsx", "quote", "strangers", "maximum", "rows", "cells", "two maximums", "zero", "other column"],
)
def test_a_bad_roster_is_refused(ws, roster, words):
    ws.problem(ONE_TEST)
    ws.write("class/one/p.py", RIGHT)
    finished = with_roster(ws, roster)
    assert finished.status == 2 and words in finished.err and not (ws.root / "marks.csv").exists()


@pytest.mark.parametrize(
    "roster, work, marks, status",
    [
        ("name,Partner's name,HW\nann,bo,\ndi,cy,\n", {"ann": RIGHT, "cy": WRONG}, ["100", "", "0"], 0),
        ("name,Tutor e-mail,HW\nann,x,\ndi,cy@example.org,\n", {"ann": RIGHT, "cy": WRONG}, ["100", "", "0"], 0),
        ("name,Room,HW\nann,1,\ndi,204,\n", {"ann": RIGHT, "204": WRONG}, ["100", "", "0"], 0),
        ("Student name,GitHub handle,HW\nann,cat,\ndi,dog,\n", {"dog": RIGHT}, ["", "100"], 0),
        ("No,Name,HW\n21,Ann,\n22,Di,\n", {"21_Ann": RIGHT, "21_Di": WRONG}, ["100", "", "0"], 0),
        ("First name,Last name,HW\nAnn,One,\nBo,One,\n", {"Bo": RIGHT, "One": WRONG}, ["", "100", ""], 2),
        ('Name,HW\n"Lee, Kim",\n"Kim, Lee",\nAnn,\n', {"Lee Kim": RIGHT, "ann": RIGHT}, ["", "", "100", ""], 2),
        ("Name,Login,HW\nAnn One,aone,\n", {"Ann One": RIGHT, "aone": WRONG}, ["", "", ""], 2),
        ("Opiskelija,Pari,HW\nann,bo,\nbo,ann,\ndi,cy,\n", {"ann": RIGHT, "cy": WRONG}, ["100", "", "", "0"], 0),
    ],
    ids=["partner", "tutor", "room", "handle", "number and name", "family", "order", "twice", "unknown titles"],
)
def test_only_a_students_own_columns_name_them(ws, roster, work, marks, status):
    ws.problem(ONE_TEST)
    write_all(ws, "class", {f"{name}/p.py": source for name, source in work.items()})
    assert with_roster(ws, roster, "--grade-column", "HW").status == status
    assert column(ws, "HW") == marks


@pytest.mark.parametrize(
    "rows, work, marks, status",
    [
        (["1,Ann", "2,Bo"], [("Ann", 2)], ["", "", ""], 2),
        (["1,Ann", "2,Bo"], [("Team", 2), ("Ann", 1)], ["10", "", ""], 2),
        (["1,Ann", "2,Bo"], [("Ann", 1), ("Bo", 9)], ["10", "", "10"], 0),
        (["1,Ann", "2,Bo"], [("Ann", 8), ("Bo", 9)], ["10", "10"], 0),
        (["1,Ann", "2,Ann", "3,Bo"], [("Ann", 8), ("Bo", 9)], ["", "", "10", ""], 2),
        (["1,", "2,"], [("Participant", 2)], ["", "10"], 0),
    ],
    ids=["id and name differ", "group", "namesake", "other assignment", "namesakes in other assignment", "anonymous"],
)
def test_moodles_ids_and_names_must_agree(ws, rows, work, marks, status):
    ws.problem(ONE_TEST)
    write_all(ws, "class", {moodle(name, number, "p.py"): RIGHT for name, number in work})
    assert with_roster(ws, WORKSHEET + "".join(f"Participant {row},,10\n" for row in rows)).status == status
    assert column(ws, "Grade") == marks


@pytest.mark.parametrize("seed", range(3))
def test_namesakes_in_any_batches_keep_their_own_marks(ws, seed):
    dice = random.Random(seed)
    ws.problem(ONE_TEST)
    names = ["Ann One", "One Ann", "Bo"]
    people = [(dice.choice(names), number, dice.choice([RIGHT, WRONG])) for number in range(1, 9)]
    for name, number, source in people:
        ws.write(f"batch{number % 2 if number < 3 else dice.randrange(2)}/" + moodle(name, number, "p.py"), source)
    dice.shuffle(people)
    roster = WORKSHEET + "".join(f"Participant {number},{name},,10\n" for name, number, _ in people)
    assert with_roster(ws, roster, exports=["batch0", "batch1"]).status == 0
    assert column(ws, "Grade") == ["10" if source == RIGHT else "0" for _, _, source in people]


@pytest.mark.parametrize(
    "roster, mark",
    [
        ("ID;Student;HW\n;Points Possible;5\n1;Ann;\n", "2,5"),
        ("Name;HW\nAnn;\nMax points;5.00\n", "2.5"),
        ("Out of,5\nName,HW\nAnn,\n", "2.5"),
        ("Name,HW,HW - Max Points,Quiz,Quiz - Max Points\nAnn,,5.0,,9.0\n", "2.5"),
        ("Username,HW [Total Pts: 5 Score] |77\nAnn,\n", "2.5"),
        ("Username,HW Points Grade <Numeric MaxPoints:5>\nAnn,\n", "2.5"),
        ("Name,HW [5]\nAnn,\n", "2.5"),
        ("Name,HW (5 pts)\nAnn,\n", "2.5"),
        ('Tunniste,Koko nimi,HW,Enintään\nOsallistuja 1,Ann,,"5,00"\n', "2,5"),
        ("Identifier;Full name;HW;Maximum Grade\nParticipant 1;Ann;;5\nTotal;;;50\n", "2.5"),
    ],
)
def test_a_mark_is_scaled_and_written_as_the_roster_does(ws, roster, mark):
    ws.problem(**HALF_RIGHT)
    ws.write("class/" + moodle("Ann", 1, "p.py"), WRONG)
    finished = with_roster(ws, roster, "--grade-column", "HW", "--feedback", "pages")
    assert finished.status == 0 and "50 (2.5 of 5)" in finished.err and "<h1>2.5 of 5 " in pages(ws)["Ann.html"]
    (row,) = [row for row in read_csv(ws, "marks.csv", ";" if ";" in roster else ",") if "Ann" in row]
    assert mark in row
