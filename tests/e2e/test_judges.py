"""Folders of tests with Hydro's config.yaml or DMOJ's init.yml."""
import zipfile

import pytest

from exports import export, refusal
from harness import c_program, scores, verdicts

# Right only for the listed inputs.
KNOWS = "n = int(input()); print(n if n in {} else 0)"


def write_numbers(ws, folder, names):
    for number, name in enumerate(names, 1):
        ws.write(f"{folder}/{name}.in", f"{number}\n")
        ws.write(f"{folder}/{name}.out", f"{number}\n")


def points(ws, known, *arguments):
    result = ws.judge(KNOWS.format(known), "--problem", "p", *arguments, name="a.py")
    return {name: score for name, (_, score) in scores(result).items()}


def test_hydros_limits_and_points(ws):
    write_numbers(ws, "p/testdata", "123456")
    ws.write("p/problem.yaml", "pid: P1\ntitle: Echo\n")
    ws.write(
        "p/testdata/config.yaml",
        """time: 1.5s
memory: 64m
subtasks:
  - {id: 2, if: [1], cases: [{input: 4.in, output: 4.out}]}
  - id: 1
    score: 31
    type: sum
    cases: [{input: 3.in, output: 3.out, score: 20}, {input: 1.in, output: 1.out}, {input: 2.in, output: 2.out}]
  - {id: 3, type: max, time: 3000ms, cases: [{input: 5.in, output: 5.out}, {input: 1.in, output: 1.out}]}
""",
    )
    assert points(ws, [1, 2, 3, 4]) == {"1": 31, "2": 34, "3": 35}
    assert points(ws, [2, 3, 4]) == {"1": 26, "2": 0, "3": 0}
    listed = ws.grader("list", "--problem", "p")
    assert "3 s, 64 MiB" in listed.out and "from 1.5 s to 3 s" in listed.err.replace("1.50", "1.5")
    assert "not taken for tests: 6.in, 6.out" in listed.err


def test_hydro_groups_unlisted_tests_by_their_names(ws):
    write_numbers(ws, "p", ["e1", "e2", "e3", "e2-1", "e2-2"])
    ws.write("p/config.yaml", "memory: 128m\n")
    assert points(ws, [2, 3, 4]) == {"1": 34, "2": 0}
    assert "1 s, 128 MiB" in ws.grader("list", "--problem", "p").out
    ws.write("p/config.yaml", "theme: dark\n")
    assert points(ws, [2, 3, 4]) == {"all": 0}


def test_dmojs_batches_and_points(ws):
    ws.write(
        "p/init.yml",
        """archive: data.zip
points: 5
checker: {name: floats, args: {precision: 2}}
test_cases:
- {in: e.1.in, out: e.1.out, points: 0}
- {in: e.2.in, out: e.2.out}
- {in: e.3.in, out: e.3.out, points: 7}
- {points: 30, batched: [{in: e.4.1.in, out: e.4.1.out}, {in: e.4.2.in, out: e.4.2.out}]}
- {points: 40, dependencies: [1], batched: [{in: e.5.1.in, out: e.5.1.out}]}
""",
    )
    with zipfile.ZipFile(ws.root / "p/data.zip", "w") as archive:
        for number, name in enumerate(["1", "2", "3", "4.1", "4.2", "5.1"], 1):
            archive.writestr(f"e.{name}.in", f"{number}\n")
            archive.writestr(f"e.{name}.out", f"{number}.001\n")
    assert points(ws, [1, 2, 3, 4, 5, 6]) == {"cases": 0, "cases2": 12, "batch1": 30, "batch2": 40}
    assert points(ws, [1, 3, 4, 6]) == {"cases": 0, "cases2": 7, "batch1": 0, "batch2": 0}
    assert set(points(ws, [2, 3, 4, 5, 6]).values()) == {0}
    ws.write("p/init.yml", "archive: data.zip\nchecker: own.py\ntest_cases: {case_points: [1, 2, 4, 8, 16]}\n")
    assert '"own.py" is not supported' in ws.run("a.py", "--problem", "p").err
    assert points(ws, [1, 3, 4, 6], "--checker", "float:0.01") == {"cases": 5, "batch1": 0, "batch2": 16}


@pytest.mark.parametrize(
    "name, text, words",
    [
        ("config.yaml", "time: fast", "config.yaml:1:7: error: "),
        ("config.yaml", "time: 1s\ntype: objective", "not supported"),
        ("config.yaml", "checker_type: melon\nchecker: c.cc", '"melon" is not supported'),
        ("config.yaml", "time_limit_rate: {py: 2}", '"time_limit_rate" is not supported'),
        ("init.yml", "test_cases: [{out: 1.out, checker: linecount}]", '"linecount" is not supported'),
        ("init.yml", "test_cases: [{out: 1.out}]\nchecker: {name: floats, args: {precision: 0}}", "accepts 0 for any"),
        ("init.yml", "test_cases: [{batched: [{out: 1.out}, {out: 1.out, points: 2}]}]", "different points"),
        ("config.yaml", "cases: [{input: ../a.py, output: 1.out}]", "lies outside"),
        ("config.yaml", "subtasks: [{id: 1, if: [1]}]", "requires itself"),
        ("init.yml", "test_cases: [{in: 2.in, out: 1.out}]", "2.in: no such file"),
        ("init.yml", "generator: g.cpp\ntest_cases: [{out: 1.out}]", '"generator" is not supported'),
        ("init.yml", "test_cases+: '[]'", '"test_cases+" is not supported'),
    ],
)
def test_what_cannot_be_judged_as_the_judge_would_is_refused(ws, name, text, words):
    write_numbers(ws, "p", "1")
    ws.write("p/" + name, text)
    finished = ws.run(ws.write("a.py", ""), "--problem", "p")
    assert finished.status == 2 and words in finished.err, finished


def test_each_of_hydros_tests_has_its_own_limits(ws):
    write_numbers(ws, "p", "12")
    ws.write(
        "p/config.yaml",
        """time: 10s
subtasks:
  - {time: 50ms, cases: [{input: 1.in, output: 1.out}]}
  - {cases: [{input: 1.in, output: 1.out}]}
  - {memory: 512m, cases: [{input: 2.in, output: 2.out, memory: 16m}]}
""",
    )
    hungry = c_program(
        "volatile char* held = malloc(32 << 20); for (int i = 0; i < 32 << 20; i += 4096) held[i] = 1;\n"
        "putchar(getchar()); while (clock() < CLOCKS_PER_SEC / 5) {}",
        "#include <time.h>",
    )
    assert verdicts(ws.judge(hungry, "--problem", "p")) == {"1": "TLE", "1#2": "AC", "2": "MLE"}
    assert ws.judge(hungry, "--problem", "p", "--time-limit-ms", 9000, "--memory-limit-mib", 99)["score"] == 100
    assert "limits that differ" in refusal(ws, "kattis")


def test_hydros_languages(ws):
    write_numbers(ws, "p", "1")
    ws.write("p/config.yaml", "time: 5s\nlangs: [c, py.py3]\ntime_limit_rate: {c: 1}")
    assert ws.judge("print(1)", "--problem", "p", name="a.py")["verdict"] == "AC"
    ws.write("p/config.yaml", "time: 5s\nlangs: [cc.cc17]")
    assert ws.judge("print(1)", "--problem", "p", name="a.py")["verdict"] == "CE"


ECHO = "print(open(0).read(), end='')"


@pytest.mark.parametrize(
    "kind, checker, earned",
    [
        (
            "testlib",
            "sys.stderr.write(open(sys.argv[2]).read()); exit(7)",
            {
                "ok fine": 30,
                "points 1 ": 30,
                "points 100 all": 30,
                "points 0.25 some": 7,
                "points 50 half": 15,
                "points 0 none": 0,
                "partially correct (40) so": 12,
                "partially correct (0.5) so": 15,
                "wrong answer score(11) status(2) but close": 11,
                "ok then\nscore(4)": 4,
                "a log\npoints 10 ": 3,
            },
        ),
        (
            "kattis",
            "n = input(); open(sys.argv[3] + 'score.txt', 'w').write(n); exit(42 if n == '2' else 43)",
            {"2": 30, "9": 9},
        ),
        (
            "lemon",
            "open(sys.argv[5], 'w').write(str(int(sys.argv[4]) / int(open(sys.argv[2]).read())))",
            {"1": 30, "4": 7},
        ),
        ("syzoj", "print(open('user_out').read())", {"100": 30, "55": 16, "0": 0}),
        ("hustoj", "exit(int(open(sys.argv[3]).read()))", {"0": 30, "3": 0}),
        ("qduoj", "exit(int(open(sys.argv[2]).read()))", {"0": 30, "1": 0}),
    ],
)
def test_hydros_ways_for_a_checker_to_give_points(ws, kind, checker, earned):
    ws.write("p/check.py", "import sys\n" + checker)
    for number, said in enumerate(earned):
        ws.write(f"p/{number}.in", said + "\n")
    subtasks = [{"score": 30, "cases": [{"input": f"{number}.in"}]} for number in range(len(earned))]
    ws.write("p/config.yaml", f"time: 5s\nchecker_type: {kind}\nchecker: check.py\nsubtasks: {subtasks}")
    result = ws.judge(ECHO, "--problem", "p", name="a.py")
    assert list(scores(result).values()) == [({0: "WA", 30: "AC"}.get(one, "PC"), one) for one in earned.values()]
    if kind == "lemon":
        assert "Hydro's checkers" in refusal(ws, "kattis")


FLOATS = "{name: floatsabs, args: {precision: 1}}"
# The checker, the answer, the output with | for CR and $ at its end, and whether DMOJ accepts it.
DMOJ_CHECKS = [
    ("standard", "1\n2\n", "\n 1 \n \n\n2$", True),
    ("standard", "1 \n\n2 3\n", "1 |2\t3\n\n$", True),
    ("standard", "1\n2\n", "1 2\n$", False),
    ("standard", "1 2\n", "1 \n2\n$", False),
    ("standard", "1\n2\n", "1\n\n$", False),
    ("identical", "1", "1\n$", True),
    ("identical", "1\n", "1$", False),
    ("rstripped", "1\n2\n", "1 \n2\t\n$", True),
    ("rstripped", "1\n", "1\n\n$", False),
    ("rstripped", "1\n", "1$", False),
    (FLOATS, "1.0\nx 2\n", "1.05\n\nx  2.0$", True),
    (FLOATS, "1.0\n2\n", "1.0\n \n2\n$", False),
    (FLOATS, "1.0\n", "1.2\n$", False),
    ("sorted", "1 2\n3\n", "3\n\n1  2$", True),
    ("sorted", "1 2\n3\n", "3\n2 1\n$", False),
    ("sorted", "1\n1\n2\n", "1\n2\n2\n$", False),
    ("{name: sorted, args: {split_on: whitespace}}", "1 2\n3\n", "3 2 1$", True),
    ("unordered", "1 2\n", "2$", False),
    ("easy", "Ab c\n", "cBa$", True),
    ("easy", "ab\n", "abb$", False),
]


def test_dmojs_checkers_case_by_case_and_in_an_export(ws):
    cases = ""
    for number, (checker, answer, output, _) in enumerate(DMOJ_CHECKS):
        ws.write(f"p/{number}.in", output)
        ws.write(f"p/{number}.out", answer)
        cases += f"- {{in: {number}.in, out: {number}.out, checker: {checker}}}\n"
    ws.write("p/init.yml", "test_cases:\n" + cases)
    echo = c_program("for (int c; (c = getchar()) != '$';) putchar(c == '|' ? 13 : c);")
    wanted = ["AC" if check[3] else "WA" for check in DMOJ_CHECKS]
    assert list(verdicts(ws.judge(echo, "--problem", "p")).values()) == wanted
    assert export(ws, "kattis", "out").status == 0
    assert list(verdicts(ws.judge(echo, "--problem", "out", "--all")).values()) == wanted


def test_dmojs_cases_inherit_from_their_batch(ws):
    write_numbers(ws, "p", "12")
    ws.write(
        "p/init.yml",
        """checker: identical
test_cases:
- {points: 3, checker: standard, out: 1.out, batched: [{in: 1.in}]}
- {points: 5, batched: [{in: 2.in, out: 2.out}]}
- {checker: standard, output_limit_length: 10, batched: [{in: 2.in, out: 2.out}]}
""",
    )
    result = ws.judge("print(input(), ' ' * 20)", "--problem", "p", name="a.py")
    assert list(scores(result).values()) == [("AC", 3), ("WA", 0), ("OLE", 0)]


def test_a_judges_own_tests_folder_is_not_read_by_itself(ws):
    write_numbers(ws, "p/tests", "1")
    ws.write("p/init.yml", "test_cases: [{in: tests/1.in, out: tests/1.out, points: 7}]")
    ws.write("p/a.py", "print(1)")
    assert ws.run("a.py", cwd="p").result["score"] == ws.run("p/a.py").result["score"] == 7
