"""Folders of tests with Hydro's config.yaml or DMOJ's init.yml."""
import zipfile

import pytest

from harness import scores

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
        ("config.yaml", "checker_type: lemon\nchecker: c.cc", '"lemon" is not supported'),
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
