"""The page that goes back to each student."""
import pytest

from classes import ONE_TEST, RIGHT, WRONG, grade, moodle, pages, read_csv, write_all, zipped
from harness import c_sum

ECHO = "import sys\ntext = sys.stdin.read()\nprint(text)\nprint(text, file=sys.stderr)\n"
CRASH = "raise ValueError(input())\n"
QUOTING_CHECKER = """import sys
given, output, answer = (open(name).read().strip() for name in sys.argv[1:4])
print("wrong answer checker saw", given, output, answer, file=sys.stderr)
sys.exit(3 if output == "break" else output != answer)
"""
SECRET_TESTS = {"a-SECRET-NAME": ("SECRET-INPUT\n", "SECRET-ANSWER\n"), "sample": ("open-input\n", "open-answer\n")}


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
    assert notes["Breaker"].endswith("the judge failed" if checker else "WA on a hidden test")
    assert notes["Echo"].startswith("p: WA on test sample (")


def test_a_packages_secret_tests_are_hidden(ws):
    write_all(ws, "p", {"problem.yaml": "name: P\n", ".timelimit": "5", "data/secret/1.in": "SECRET\n"})
    ws.write("p/data/secret/1.ans", "1\n"), ws.write("class/one/p.py", ECHO)
    assert grade(ws, "class", "--problem", "p", "--feedback", "pages").result["verdict"] == "WA"
    assert "SECRET" not in pages(ws)["one.html"]


def test_pages_replace_only_pages_and_wait_for_a_sound_problem(ws):
    ws.problem(ONE_TEST)
    write_all(ws, "class", {"a:b/p.py": RIGHT, "a?b/p.py": WRONG})
    assert grade(ws, "class", "--feedback", "pages").status == 0
    assert grade(ws, "class", "--feedback", "pages", "--student", "a?b").status == 0
    assert "100 of 100" in pages(ws)["a_b.html"] and "0 of 100" in pages(ws)["a_b (2).html"]
    ws.write("class/index/p.py", RIGHT), ws.write("pages/index.html", "mine")
    assert grade(ws, "class", "--feedback", "pages").status == 2 and pages(ws)["index.html"] == "mine"
    ws.problem({"2": ("1 1\n", None)})
    assert grade(ws, "class", "--feedback", "early").status == 2 and not (ws.root / "early").exists()


@pytest.mark.parametrize(
    "settings, flags, shown",
    [({}, [], False), ({"hidden": []}, [], True), ({"samples": ["*"]}, [], True), ({}, ["-p", "testdata/p"], False)],
)
def test_all_but_the_samples_are_hidden_unless_stated(ws, settings, flags, shown):
    ws.problem(SECRET_TESTS, **settings)
    ws.write("class/one/p.py", ECHO)
    assert grade(ws, "class", "--feedback", "pages", "--csv", "marks.csv", *flags).status == 0
    page = pages(ws)["one.html"]
    assert "open-input" in page and ("SECRET" in page + (ws.root / "marks.csv").read_text()) == shown


def test_no_message_quotes_a_stub(ws):
    check = 'if (a == 4711 && add(4711, 1, "SECRET") != 4712) return 3;'
    body = f"#define KEY 4713\n{check}\nstruct s k = KEY;"
    ws.write("check.c", c_sum("0", before=body, prelude='#include "solution.c"'))
    ws.write("check.cpp", "#include <cassert>\nint add(int, int);\nint main() { assert(add(7, 1) == 8); }\n")
    ws.write("check.py", "import solution\nassert solution.add(4711, 1) == 4712 or 'SECRET' == ''\n")
    stubs = {"c": "check.c", "cpp": "check.cpp", "python": "check.py"}
    ws.problem({"sample": ("1 2\n", "3\n"), **ONE_TEST}, stubs=stubs)
    write_all(ws, "class", {
        "arity/p.c": "long add(long a) { return a; }\n", "misspelt/p.py": "def ad(a, b):\n    return a + b\n",
        "wrong/p.py": "def add(a, b):\n    return a\n", "asserted/p.cpp": "int add(int a, int) { return a; }\n",
    })
    assert grade(ws, "class", "--feedback", "pages", "--csv", "marks.csv").status == 0
    written = pages(ws)
    for text in [*written.values(), (ws.root / "marks.csv").read_text()]:
        visible = text.split("</header>")[-1].split("<!--")[0]
        assert "SECRET" not in visible and not any(number in visible for number in ["4711", "4712", "4713", "(7, 1)"])
    assert "too many arguments" in written["arity.html"] and "no attribute 'add'" in written["misspelt.html"]


def test_a_namesake_in_a_later_batch_gets_another_page(ws):
    ws.problem(ONE_TEST)
    ws.write("first/" + moodle("Same", 1, "p.py"), RIGHT), ws.write("second/" + moodle("Same", 2, "p.py"), WRONG)
    for export in ["first", "second", "first", "second"]:
        assert grade(ws, export, "--feedback", "pages").status == 0
    has_full_marks = {name: "<h1>100 of 100" in page for name, page in pages(ws).items()}
    assert has_full_marks == {"Same.html": True, "Same (2).html": False}
