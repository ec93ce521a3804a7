"""Polygon and Library Checker packages."""
import hashlib
import json

import pytest

from exports import round_trip
from harness import c_program, c_sum, files_in, scores

CHECKER = c_program(
    'long found = 0, expected;\nif (fscanf(fopen(argv[3], "r"), "%ld", &expected) != 1) return 3;\n'
    'return fscanf(fopen(argv[2], "r"), "%ld", &found) != 1 || found != expected;'
)
PROBLEM = """<?xml version="1.0" encoding="utf-8"?>
<problem short-name="sum"><names><name language="english" value="A &amp; B"/></names>
<judging input-file="" output-file="">
  <testset name="tests">
    <time-limit>1000</time-limit><memory-limit>67108864</memory-limit><test-count>5</test-count>
    <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
    <tests>
      <test method="manual" group="easy" points="10.0"/>
      <test method="generated" cmd="gen 2" group="easy" points="20.0"/>
      <test method="generated" cmd="gen 3" group="hard" points="70.0"/>
      <test method="generated" cmd="many" from-file="4" group="hard"/>
      <test method="generated" cmd="many" group="hard"/>
    </tests>
    <groups>
      <group name="easy" points-policy="each-test"/>
      <group name="hard" points="70.0" points-policy="complete-group">
        <dependencies><dependency group="easy"/></dependencies></group>
    </groups>
  </testset>
</judging>
<files><executables>
  <executable><source path="files/gen.c" type="c.gcc"/></executable>
  <executable><source path="files/many.py" type="python.3"/></executable>
</executables></files>
<assets>
  <checker type="testlib"><source path="files/check.c" type="c.gcc"/>
    <testset><test-count>0</test-count></testset></checker>
  <validators><validator><source path="files/val.c" type="c.gcc"/></validator></validators>
  <solutions>
    <solution tag="main"><source path="solutions/main.c" type="c.gcc"/></solution>
    <solution tag="wrong-answer"><source path="solutions/two.c" type="c.gcc"/></solution>
    <solution tag="rejected"><source path="solutions/five.c" type="c.gcc"/>
      <extra-tags><extra-tag group="easy" tag="accepted"/></extra-tags></solution>
    <solution tag="accepted"><source path="solutions/old.pas" type="pas.pascalabc"/></solution>
    <solution tag="do-not-run"><source path="solutions/gone.c" type="c.gcc"/></solution>
  </solutions>
</assets></problem>
"""


def polygon(ws, old="", new=""):
    for name, content in {
        "problem.xml": PROBLEM.replace(old, new).replace("\n", "\r\n"),
        "tests/01": "1 1\r\n",
        "files/check.c": CHECKER,
        "files/own.h": "#define SECOND 1\n",
        "files/gen.c": c_program('printf("%s %d\\n", argv[1], SECOND);', '#include "own.h"'),
        "files/many.py": "open('4', 'w').write('4 1\\n'); open('05', 'w').write('5 1\\n')",
        "files/val.c": c_program(
            "char line[9]; fgets(line, 9, stdin);\n"
            'return strchr(line, 13) || strcmp(argv[4], atoi(line) < 3 ? "easy" : "hard");'
        ),
        "solutions/main.c": c_sum(),
        "solutions/two.c": c_sum("a == 2 ? 0 : a + b"),
        "solutions/old.pas": "",
        "solutions/five.c": c_sum(before="if (a == 5) abort();"),
    }.items():
        ws.write("pack/" + name, content)
    return ws.run("--problem", "pack")


def test_a_standard_polygon_package(ws):
    finished = polygon(ws)
    assert finished.status == 0, finished
    assert [scores(result) for result in finished.json["results"]] == [
        {"easy": ("AC", 30), "hard": ("AC", 70)},
        {"easy": ("WA", 10), "hard": ("AC", 0)},
        {"easy": ("AC", 30), "hard": ("RE", 0)},
        {"easy": ("SKIP", 0), "hard": ("SKIP", 0)},
    ]
    assert "sum: A & B  [1 s, 64 MiB, 5 tests]" in finished.err


def test_a_full_package_uses_its_own_tests_and_answers(ws):
    ws.write("pack/tests/02", "2 5\r\n")
    ws.write("pack/tests/02.a", "0\r\n")
    assert [result["tests"][1]["verdict"] for result in polygon(ws).json["results"][:2]] == ["WA", "AC"]


WORDS = """<resources><file path="files/words.txt"><stages><stage name="run"/></stages>
<assets><asset name="checker"/></assets></file></resources>"""


@pytest.mark.parametrize(
    "old, new, status, words",
    [
        ('"wrong-answer"', '"time-limit-exceeded"', 1, "expected some TLE"),
        ('group="easy" tag="accepted"', 'group="hard" tag="accepted"', 1, "in group hard"),
        ('input-file=""', 'run-count="2"', 2, "problem.xml:3:2: error: run-count"),
        ('"rejected"', '"odd"', 2, 'the tag "odd" is not supported'),
        ("gen 2", "gone 2", 2, "no executable matches"),
        ("tests/%02d<", "../%s%n%02d<", 2, "no such file"),
        ("</judging>", "", 2, "not valid XML"),
        ("<validators>", "<scorer/><validators>", 2, "a scorer"),
        ("<executables>", WORDS + "<executables>", 2, 'the resource "files/words.txt"'),
        ('points="10.0"', 'point="10.0"', 0, 'unknown attribute "point" in <test>; did you mean "points"?'),
        ("<test-count>5", "<time-limit>9</time-limit><test-count>5", 0, '"time-limit" appears twice'),
        ('group="easy" tag=', 'group="esay" tag=', 0, 'no test is in the group "esay"'),
    ],
)
def test_polygon_mistakes(ws, old, new, status, words):
    finished = polygon(ws, old, new)
    assert finished.status == status and words in finished.err


SCORED = """<problem><judging><testset name="tests">
<time-limit>2000</time-limit><memory-limit>268435456</memory-limit><test-count>2</test-count>
<input-path-pattern>%d</input-path-pattern><answer-path-pattern>%d.a</answer-path-pattern>
<tests><test points="{points}"/><test points="{points}"/></tests></testset></judging>
<assets><checker><source path="{checker}.c"/></checker>{interactor}
<solutions><solution tag="main"><source path="ok.c"/></solution></solutions></assets></problem>"""


@pytest.mark.parametrize(
    "points, checker, interactor, verdict",
    [(0, "ten", "", "AC"), (50, "ok", "ten", "PC"), (0, "ten", "ok", "AC"), (0, "ok", "ten", "AC")],
)
def test_points_from_a_checker_or_an_interactor(ws, points, checker, interactor, verdict):
    element = interactor and f'<interactor><source path="{interactor}.c"/></interactor>'
    ws.write("pack/problem.xml", SCORED.format(points=points, checker=checker, interactor=element))
    ws.write("pack/ten.c", c_program('fputs("points 10", stderr); return 7;'))
    ws.write("pack/ok.c", c_program(""))
    for name in "12":
        ws.write("pack/" + name, "1\n")
    finished = ws.run("--problem", "pack")
    assert (finished.status, finished.result["verdict"], finished.result["score"]) == (0, verdict, 20)


INFO = """title = 'A + B'
timelimit = 1.0
[[tests]]
name = "example.in"
number = 1
[[tests]]
name = "random.cpp"
number = 2
[[solutions]]
name = "wrong.cpp"
expect = "WA"
[[solutions]]
name = "function.cpp"
function = true
[params]
MOST = 5_000_000_000
"""


def test_a_library_checker_problem(ws):
    made = {
        "example_00": ("1 2\n", "3\n"),
        "random_00": ("0 5000000000\n", "5000000000\n"),
        "random_01": ("7 5000000000\n", "5000000007\n"),
    }
    hashes = {
        name + extension: hashlib.sha256(text.encode()).hexdigest()
        for name, texts in made.items()
        for extension, text in zip((".in", ".out"), texts)
    }
    ws.write("lc/common/random.h", "#define STEP 7\n")
    for name, content in {
        "info.toml": INFO,
        "hash.json": json.dumps(hashes),
        "checker.cpp": CHECKER,
        "gen/example_00.in": "1 2\n",
        "verifier.cpp": c_program("static_assert(MOST > 0);", '#include "params.h"'),
        "gen/random.cpp": c_program(
            'printf("%d %lld\\n", atoi(argv[1]) * STEP, MOST);', '#include "random.h"\n#include "../params.h"'
        ),
        "sol/correct.cpp": c_sum(),
        "sol/wrong.cpp": c_sum("(int)(a + b)"),
        "sol/function.cpp": "long solve(long a, long b) { return a + b; }",
        "grader/grader.cpp": c_sum("solve(a, b)", prelude='#include "solve.hpp"'),
        "grader/solve.hpp": "long solve(long, long);",
    }.items():
        ws.write("lc/sample/aplusb/" + name, content)
    before = files_in(ws.root)
    finished = ws.run("--problem", "lc/sample/aplusb")
    assert (finished.status, [result["verdict"] for result in finished.json["results"]]) == (0, ["AC", "WA", "AC"])
    assert files_in(ws.root) == before
    round_trip(ws, {"correct": 100, "wrong": 0, "function": 100}, ["kattis"], problem="lc/sample/aplusb")
    ws.write("lc/sample/aplusb/info.toml", INFO.replace("expect =", "allow_wa = true\nexpct =").replace("= 2", "= 1"))
    notes = "\n".join(ws.run("--problem", "lc/sample/aplusb").json["notes"])
    assert 'unknown key "expct"' in notes and '"random_01.in" is of no test' in notes
    ws.write("lc/sample/aplusb/gen/example_00.in", "2 1")
    assert "input of test example_00 does not match" in ws.grader("run", "--problem", "lc/sample/aplusb").err
    ws.write("lc/sample/aplusb/info.toml", INFO.replace("5_000", "6_000"))
    assert "input of test random_00 does not match" in ws.grader("run", "--problem", "lc/sample/aplusb").err
    ws.write("lc/sample/aplusb/info.toml", "title = ")
    assert "info.toml:1:" in ws.grader("run", "--problem", "lc/sample/aplusb").err


def test_no_points_on_a_test_that_is_worth_none_are_no_pass(ws):
    ws.write(
        "p/problem.xml",
        """<problem><judging><testset name="tests">
  <time-limit>5000</time-limit><memory-limit>268435456</memory-limit><test-count>2</test-count>
  <input-path-pattern>%d</input-path-pattern><answer-path-pattern>%d.a</answer-path-pattern>
  <tests><test group="samples" points="0"/><test group="rest" points="8"/></tests>
  <groups><group name="rest"><dependencies><dependency group="samples"/></dependencies></group></groups>
</testset></judging>
<assets><checker><source path="check.py" type="python.3"/></checker></assets></problem>""",
    )
    ws.write("p/check.py", "import sys\nprint('points', open(sys.argv[2]).read(), file=sys.stderr)\nexit(7)")
    for name in ("1", "1.a", "2", "2.a"):
        ws.write("p/" + name, name[0] + "\n")
    assert ws.judge("print(8)", "--problem", "p", name="a.py")["score"] == 8
    result = ws.judge("print(8 * (input() == '2'))", "--problem", "p", name="a.py")
    assert scores(result)["samples"] == ("WA", 0) and result["score"] == 0
