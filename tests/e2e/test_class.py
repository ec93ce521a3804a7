"""From a platform's export to each student's programs."""
import fcntl
import os
import pty
import shutil
import struct
import termios
import unicodedata

import pytest

from classes import ONE_TEST, RIGHT, WRONG, by_student, grade, moodle, read_csv, totals, write_all, zipped
from harness import SPIN, c_sum, files_in

TESTS = {"a-1": ("1 2\n", "3\n"), "b-1": ("20 22\n", "42\n")}
HALVES = [{"name": "a", "points": 30, "tests": ["a-*"]}, {"name": "b", "points": 70, "tests": ["b-*"]}]
DECOMPOSED = unicodedata.normalize("NFD", "학생")
MOODLE = {
    moodle("Student One", 11, "p.py"): RIGHT,
    "Student One_11_assignsubmission_onlinetext/onlinetext.html": "<p>Hello",
    "Student One_12_assignsubmission_file_/p.py": WRONG,
    f"{DECOMPOSED}_13_assignsubmission_file_p.py": RIGHT,
    "Default group_assignsubmission_file/p.py": RIGHT,
}
CANVAS = {
    "onestudent_11_901_p.py": RIGHT,
    "two_parts_LATE_12_902_hw_1_2_p.py": WRONG,
    "LATE_anon_aB3xZ_903_p-1.py": RIGHT,
    "typist_14_text.html": "<p>Hello",
}
CLONES = {"hw-1-octo-cat/src/p.py": RIGHT, "hw-1-octo-dog/p.py": WRONG, "hw-1-octo-dog/.git/p.py": RIGHT}


def problems(ws, *names):
    for name in names:
        ws.problem(ONE_TEST, name=name)


def test_a_folder_for_each_student(ws):
    ws.problem(TESTS, name="one", subtasks=HALVES, time_limit_ms=200)
    ws.problem(TESTS, name="two")
    for name, source in {
        "김/one.c": c_sum(),
        "김/Two.py": "print(sum(map(int, input().split())))",
        "=bo/one.c": c_sum("42"),
        "=bo/two.c": "?",
        "cy/one.c": c_sum("42"),
        "cy/two (1).c": c_sum(),
        "di/one.c": c_sum(before=SPIN),
        "di/two.txt": "",
        "ed/one.c": '#include "../김/one.c"',
        "ed/two.c": "",
        "ed/two.py": "",
        "loose.c": "",
        "flo/.keep": "",
    }.items():
        ws.write("class/" + name, source)
    os.mkfifo(ws.root / "class/flo/one.c")
    (ws.root / "class/flo/two.c").symlink_to("../김/one.c")
    finished = ws.run("--submissions", "class", "--csv", "marks.csv", "--html", "marks.html")
    standings = [(row["rank"], row["student"], row["score"]) for row in finished.json["standings"]]
    assert (finished.status, standings) == (
        2,
        [(1, "김", 200), (2, "cy", 170), (3, "=bo", 70), (4, "di", None), (4, "ed", None), (4, "flo", None)],
    )
    for words in ["two (1).c", "two.txt", "two.c, two.py", "loose.c", "not a regular file", "leads out of its folder"]:
        assert words in finished.err
    rows = read_csv(ws, "marks.csv")
    assert rows[0] == ["rank", "student", "total", "one/a", "one/b", "two", "notes"]
    assert rows[3][:5] == ["3", "'=bo", "70", "0", "70"] and " | two: CE: " in rows[3][-1]
    for index in (1, 2):
        ws.grader("run", "--submissions", "class", "--shard", f"{index}/2", "--json", f"{index}.json")
    merged = ws.grader("merge", "1.json", "2.json", "--json", "-")
    assert (merged.status, merged.json["standings"]) == (2, finished.json["standings"])


@pytest.mark.parametrize(
    "files, expected",
    [
        (
            MOODLE,
            {("Student One", "11"): 100, ("Student One", "12"): 0, ("학생", "13"): 100, ("Default group", ""): 100},
        ),
        (
            CANVAS,
            {("onestudent", "11"): 100, ("two_parts", "12"): 0, ("anon_aB3xZ", "aB3xZ"): 100,
             ("typist", "14"): None},
        ),
        (CLONES, {("octo-cat", ""): 100, ("octo-dog", ""): 0}),
        ({"one/p.py": RIGHT, "two.zip": zipped({"p.py": WRONG})}, {("one", ""): 100, ("two", ""): 0}),
    ],
    ids=["moodle", "canvas", "github", "plain"],
)
def test_an_export_zipped_or_not(ws, files, expected):
    problems(ws, "p")
    write_all(ws, "hw-1-submissions", files)
    ws.write("hw-1-submissions.zip", zipped(files))
    ws.write("wrapped.zip", zipped({f"hw-1-submissions/{name}": content for name, content in files.items()}))
    for export in ["hw-1-submissions/", "hw-1-submissions.zip", "wrapped.zip"]:
        assert totals(grade(ws, export), 2 if None in expected.values() else 0) == expected


def test_ids_and_lateness_have_columns_and_survive_a_merge(ws):
    problems(ws, "p")
    whole = grade(ws, write_all(ws, "canvas", CANVAS), "--csv", "marks.csv")
    rows = read_csv(ws, "marks.csv")
    assert rows[0] == ["rank", "student", "total", "p", "id", "late", "notes"]
    assert {row[1]: row[4:6] for row in rows[1:3]} == {"anon_aB3xZ": ["aB3xZ", "true"], "onestudent": ["11", ""]}
    assert "two_parts (late)" in whole.err
    ws.write("1.json", grade(ws, "canvas", "--shard", "1/1").out)
    assert ws.grader("merge", "1.json", "--csv", "merged.csv").status == 2
    assert read_csv(ws, "merged.csv") == rows


def test_the_later_export_counts(ws):
    problems(ws, "p", "q")
    write_all(ws, "first", {moodle(DECOMPOSED, 1, "p.py"): WRONG, moodle(DECOMPOSED, 1, "q.py"): RIGHT})
    write_all(ws, "second", {moodle("학생", 7, "p.py"): RIGHT, moodle("Other", 8, "p.py"): RIGHT})
    finished = grade(ws, "first", "second")
    assert totals(finished) == {("학생", "1"): 200, ("Other", "8"): 100}
    assert by_student(finished)["학생", "q"]["assumed"] == ["from first, since second has no file for it"]
    assert "학생 has the ids 1 and 7" in finished.err
    assert totals(grade(ws, "second", "first"))["학생", "7"] == 100
    # Canvas's ids do not change, so these are namesakes.
    ws.write("one/kim_1_5_p.py", RIGHT), ws.write("two/kim_2_6_p.py", WRONG)
    assert totals(grade(ws, "one", "two")) == {("kim", "1"): 100, ("kim", "2"): 0}


def test_names_that_are_spelt_in_two_ways_or_in_a_code_page(ws):
    problems(ws, "p", "q")
    files = {"학생/p.py": RIGHT, f"{DECOMPOSED}/q.py": RIGHT}
    assert totals(grade(ws, write_all(ws, "class", files))) == {("학생", ""): 200}
    ws.write("class.zip", zipped({"@@@@/p.py": RIGHT, "other/p.py": WRONG}).replace(b"@@@@", "학생".encode("cp949")))
    assert totals(grade(ws, "class.zip")) == {("학생", ""): 100, ("other", ""): 0}


def test_files_are_matched_as_a_teacher_would(ws):
    problems(ws, "sum", "max", "max_sum")
    library = "def solve(line):\n    return sum(map(int, line.split()))\n"
    driver = "from logic import solve\nprint(solve(input()))\n"
    students = {
        "copies": {"sum-1.py": RIGHT, "Max (1).py": RIGHT, "MaxSum.py.txt": RIGHT},
        "prefixes": {"2023_학생_sum.py": RIGHT, "hw1_max.py": RIGHT, "hw1_max_sum.py": RIGHT, "test_sum.py": WRONG},
        "folders": {
            "src/sum.py": RIGHT,
            "venv/pyvenv.cfg": "",
            "venv/sum.py": WRONG,
            "max/main.py": RIGHT,
            "max/gen.py": WRONG,
            "max_sum/go.py": driver,
            "max_sum/logic.py": library,
        },
        "zips": {
            "sum.py": RIGHT,
            "hw.zip": zipped({"hw/sum.py": RIGHT, "hw/more.zip": zipped({"max.py": RIGHT})}),
            "last.py": RIGHT,
        },
        "drivers": {
            "sum.py": library,
            "main.py": driver.replace("logic", "sum"),
            "max.zip": zipped({"main.py": driver, "logic.py": library}),
            "max_sum.zip": zipped({"main.py": driver, "logic.py": library}),
        },
    }
    for student, files in students.items():
        write_all(ws, f"class/{student}", files)
    finished = grade(ws, "class")
    assert totals(finished) == {(student, ""): 300 for student in students}
    assumed = {key: result["assumed"] for key, result in by_student(finished).items()}
    assert assumed["copies", "max"] == ["took Max (1).py"]
    assert assumed["folders", "max"] == ["took max/main.py, not max/gen.py"]
    assert assumed["zips", "sum"] == [] and assumed["zips", "max"] == ["took hw.zip/hw/more.zip/max.py"]
    assert assumed["zips", "max_sum"] == ["took last.py, the only program left"]
    assert assumed["drivers", "sum"] == ["started from main.py"]
    assert "max, copies: took Max (1).py" in finished.err and "not judged, of prefixes: test_sum.py" in finished.err
    # A file of a problem that is left out is not the only program of another.
    ws.write("one/a/max.py", RIGHT), ws.write("one/b/main.py", RIGHT)
    assert totals(grade(ws, "one", "--problem", "sum")) == {("a", ""): 0, ("b", ""): 100}


def test_numbered_problems(ws):
    problems(ws, "1", "2")
    write_all(ws, "class", {"a/hw1_1.py": RIGHT, "a/hw1_2.py": WRONG, "b/2-1.py": RIGHT, "c/hw1_2.py": RIGHT})
    verdicts = {key: result["verdict"] for key, result in by_student(grade(ws, "class"), 2).items()}
    assert [verdicts[student, problem] for student in "abc" for problem in "12"] == [
        *["AC", "WA"], *["SKIP", "AC"], *["SKIP", "SKIP"]
    ]


def test_overrides_settle_what_is_ambiguous(ws):
    problems(ws, "sum", "max")
    files = {"sum_a.py": WRONG, "v2/sum_b.py": RIGHT, "max.py": WRONG}
    ws.write("class.zip", zipped({
        **{moodle("Student One", 1, name): source for name, source in files.items()},
        moodle("Student Two", 2, "p1.py"): RIGHT,
        moodle("Student Two", 2, "p2.py"): WRONG,
        moodle("Student Three", 3, "sum.py"): RIGHT,
    }))
    unsettled = grade(ws, "class.zip")
    assert "none was judged: sum_a.py, v2/sum_b.py" in by_student(unsettled, 2)["Student One", "sum"]["message"]
    assert list(totals(unsettled, 2).values()) == [100, None, None]
    assert "is it one of p1.py, p2.py?" in unsettled.err and "--overrides" in unsettled.err
    ws.write("o.csv", "File;Student;Problem\r\nsum_b.py;student one;sum\r\np1.py;2;MAX\r\nnone;Student Three;sum\r\n")
    settled = grade(ws, "class.zip", "--overrides", "o.csv")
    assert totals(settled) == {("Student One", "1"): 100, ("Student Two", "2"): 100, ("Student Three", "3"): 0}
    results = by_student(settled)
    assert results["Student Two", "sum"]["assumed"] == ["took p2.py, the only program left"]
    assert results["Student Three", "max"]["verdict"] == "SKIP"
    again = ws.grader(*results["Student One", "sum"]["command"][1:], "--json", "-")
    assert (again.result["solution"], again.result["verdict"]) == ("Student One/v2/sum_b.py", "AC")

    ws.write("o.csv", "Student Won,sum,a.py\n1,sun,a.py\n\n1,sum,../2/p1.py\n1,max\n2,sum,p1.py\n2,sum,p2.py\n")
    refused = grade(ws, "class.zip", "--overrides", "o.csv")
    assert refused.status == 2 and [error["line"] for error in refused.json["errors"]] == [1, 2, 4, 5, 7]
    assert 'did you mean "Student One"' in refused.err and "max.py, sum_a.py, v2/sum_b.py" in refused.err


ADD = "long add(long a, long b) { return a + b; }\n"
CALLS_ADD = c_sum("add(a, b)", prelude='#include "util.h"')
ADD_HEADER = "long add(long a, long b);\n"


def test_programs_of_several_files(ws):
    problems(ws, "p")
    write_all(ws, "class", {
        "beside/p.c": CALLS_ADD,
        "beside/util.h": ADD_HEADER,
        "beside/util.c": "long plus(long, long);\nlong add(long a, long b) { return plus(a, b); }\n",
        "beside/more.c": ADD.replace("add", "plus"),
        "beside/old.c": "long add(long a, long b) { return 0; }\n",
        "beside/scrap.c": "void unused(void) { this does not compile }\n",
        "project/src/main.c": CALLS_ADD,
        "project/lib/p.c": ADD,
        "project/include/util.h": ADD_HEADER,
        "included/p.c": c_sum("add(a, b)", prelude='#include "util.c"'),
        "included/util.c": ADD,
        "moved/p.c": CALLS_ADD,
        "moved/util.h": ADD,
        "moved/util.c": ADD,
        "linker/p.c": c_sum("add(a, b)", prelude=ADD_HEADER),
    })
    (ws.root / "class/linker/util.c").symlink_to("../included/util.c")
    (ws.root / "class/linker/lib").symlink_to("../included")
    write_all(ws, "canvas", {"again_1_1_p-2.c": CALLS_ADD, "again_1_2_util-1.h": ADD_HEADER, "again_1_3_util-1.c": ADD})
    ws.write("canvas/thief_2_4_p.c", c_sum("add(a, b)", prelude="#include <canvas/again_1_3_util-1.c>"))
    ws.problem(ONE_TEST, include_dirs=["."])
    results = by_student(grade(ws, "class", "canvas"))
    assert {student: result["verdict"] for (student, _), result in results.items()} == {
        **dict.fromkeys(["beside", "project", "included", "moved", "again"], "AC"), "linker": "CE", "thief": "CE"
    }
    assert results["beside", "p"]["assumed"] == ["built with util.c, more.c"]
    assert "took util-1.h for util.h" in results["again", "p"]["assumed"]
    assert results["thief", "p"]["message"].startswith("thief/p.c:")


def test_a_function_task_takes_the_file_without_main(ws):
    ws.problem(ONE_TEST, extra_sources=[ws.write("stub.c", c_sum("add(a, b)", prelude=ADD_HEADER))])
    write_all(ws, "class/one/p", {"mine.c": ADD, "main.c": c_sum("7"), "stub.c": c_sum("8")})
    assert grade(ws, "class").result["verdict"] == "AC"


@pytest.mark.skipif(not shutil.which("javac"), reason="needs Java")
def test_java_classes_in_several_files(ws):
    problems(ws, "sum")
    main = "public static void main(String[] a) { System.out.println(%s); }"
    write_all(ws, "canvas", {
        "one_1_1_Sum-1.java": "public class Sum { %s }" % (main % "MathUtil.add(1, 2)"),
        "one_1_2_MathUtil-1.java": "public class MathUtil { static int add(int a, int b) { return a + b; } %s }"
        % (main % "0"),
        "one_1_3_Scrap.java": "public class Scrap { broken }",
    })
    assert grade(ws, "canvas").result["verdict"] == "AC"


def test_one_students_bad_archive_costs_no_other(ws):
    problems(ws, "p")
    nested = zipped({"p.py": RIGHT})
    for _ in range(3):
        nested = zipped({"in.zip": nested})
    huge = bytearray(zipped({"p.py": RIGHT}))
    for signature, offset in [(b"PK\3\4", 22), (b"PK\1\2", 24)]:
        struct.pack_into("<I", huge, huge.index(signature) + offset, 2**30)
    write_all(ws, "class", {
        "good/p.py": RIGHT, "cut/a.zip": nested[:50], "rar/a.rar": "x", "deep/a.zip": nested, "huge/a.zip": bytes(huge),
        "escape/a.zip": zipped({"../p.py": RIGHT}),
    })
    finished = grade(ws, "class")
    assert [student for (student, _), mark in totals(finished, 2).items() if mark is not None] == ["good"]
    for words in ["not a readable zip", "only zip archives", "too many zips", "limit of 256 MiB", "leads outside"]:
        assert words in finished.err


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["--submissions", "absent"], "absent"),
        (["--submissions", "config.json"], "not a readable zip"),
        (["--submissions", "empty"], "nothing to judge"),
        (["--feedback", "pages"], "add --submissions"),
        (["--submissions", "class", "--feedback", "class/pages"], "lies within"),
        (["--submissions", "class", "--feedback", "pages", "--test", "1"], "final marks"),
        (["--submissions", "class", "--csv", "marks.csv", "--subtask", "all"], "final marks"),
        (["--submissions", "class", "--roster", "r.csv", "--csv", "./r.csv"], "would overwrite"),
        (["--submissions", "class", "--student", "two"], 'no student "two"'),
    ],
)
def test_mistakes_in_the_command(ws, arguments, words):
    problems(ws, "p")
    ws.write("class/one/p.py", RIGHT), ws.write("empty/one/notes.pdf", ""), ws.write("r.csv", "name\none\n")
    finished = ws.grader("run", *arguments)
    assert finished.status == 2 and words in finished.err


def test_nobody_in_an_export_vanishes(ws):
    problems(ws, "p")
    write_all(ws, "class", {
        "section A/" + moodle("One", 1, "p.py"): RIGHT, "section A/" + moodle(".NET fans", 2, "p.py"): WRONG,
        "section B/" + moodle("Three", 3, "p.py"): RIGHT, "four.tar.gz": "x", "five/README.md": "", "list.txt": "",
    })
    finished = grade(ws, "class")
    assert totals(finished, 2) == {
        ("One", "1"): 100, (".NET fans", "2"): 0, ("Three", "3"): 100, ("four", ""): None, ("five", ""): None
    }
    assert "five: no submission" in finished.err and "list.txt" in finished.err


def test_sources_for_detectors_of_copying(ws):
    problems(ws, "p")
    write_all(ws, "class", {
        "one/src/p.py": "import mine\n" + RIGHT, "one/src/mine.py": "", "one/scrap.py": "", "two/p.py.txt": RIGHT,
        "three/p.c": c_sum(),
    })
    assert grade(ws, "class", "--sources", "out").status == 0
    tree = files_in(ws.root / "out")
    assert sorted(tree) == [
        "p/c/info.csv", "p/c/three/p.c", "p/python/info.csv", "p/python/one/mine.py", "p/python/one/p.py",
        "p/python/two/p.py",
    ]
    assert tree["p/python/two/p.py"] == RIGHT.encode()
    assert read_csv(ws, "out/p/c/info.csv") == [["filename", "full_name", "id"], ["three/p.c", "three", ""]]
    shutil.rmtree(ws.root / "class/three")
    assert grade(ws, "class", "--sources", "out").status == 0 and not (ws.root / "out/p/c").exists()
    before = files_in(ws.root / "out")
    assert grade(ws, "class", "--sources", "out", "--student", "one").status == 0
    assert files_in(ws.root / "out") == before
    (ws.root / "class/two").rename(ws.root / "class/=2")
    assert grade(ws, "class", "--sources", "out").status == 0
    assert read_csv(ws, "out/p/python/info.csv")[1] == ["_=2/p.py", "'=2", ""]


def test_a_wide_scoreboard_breaks_between_problems(ws):
    thirds = [{"name": name, "points": 10, "tests": ["1"]} for name in "abc"]
    for name in ["first", "second", "third"]:
        ws.problem(ONE_TEST, name=name, subtasks=thirds)
        ws.write(f"class/one/{name}.py", RIGHT)
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 72, 0, 0))
    ws.start("run", "--submissions", "class", env={"TERM": "xterm", "NO_COLOR": "1"}, stdout=theirs).communicate()
    lines = os.read(ours, 65536).decode().splitlines()
    os.close(ours), os.close(theirs)
    assert [line.split()[2:] for line in lines if line.startswith("Rank")] == [
        ["Total", "first/a", "first/b", "first/c"],
        ["second/a", "second/b", "second/c", "third/a", "third/b", "third/c"],
    ]
