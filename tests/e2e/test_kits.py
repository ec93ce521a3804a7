"""Students check themselves: with a kit, or on Gradescope."""
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from classes import RIGHT, WRONG, write_all
from harness import GRADER, REPOSITORY, c_sum, files_in, verdicts

TESTS = {"sample-1": ("1 2\n", "3\n"), "secret-1": ("7357 1\n", "7358\n")}
AT_LEAST = ("import sys\noutput, answer = (int(open(name).read()) for name in sys.argv[2:4])\n"
            "sys.exit(output < answer + int((sys.argv + ['0'])[4]))\n")
ASKS = "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\nsys.exit(input() + '\\n' != " \
       "open(sys.argv[3]).read())\n"
FILES = {
    "judge/check.py": AT_LEAST, "judge/ask.py": ASKS, "lib/one.h": "#define ONE 1\n",
    "stub/main.py": "import adder\nprint(adder.add(*map(int, input().split())))\n",
    "stub/main.c": c_sum("add(a, b)", prelude='#include "add.h"'), "stub/add.h": "long add(long, long);\n",
}
MORE = [{"name": "all", "points": 10, "tests": ["*"], "checker_args": ["5"]}]


@pytest.mark.parametrize("settings, name, right, wrong", [
    ({"checker": "numbers:0.1"}, "a.py", "print('sum:', 3.05)", "print(3.2)"),
    ({"checker": "judge/check.py", "subtasks": MORE}, "a.py", "print(8)", "print(7)"),
    ({"interactor": "judge/ask.py"}, "a.py", RIGHT, WRONG),
    ({"output_file": "out.txt"}, "a.py", "open('out.txt', 'w').write('3')", RIGHT),
    ({"memory_limit_mib": 40}, "a.py", RIGHT, "x = b'x' * (60 << 20)\n" + RIGHT),
    ({"stubs": {"python": {"files": "stub/main.py", "module": "adder"}}}, "a.py", "add = int.__add__", "add = max"),
    ({"stubs": {"c": ["stub/main.c", "stub/add.h"]}, "include_dirs": ["lib"]}, "a.c",
     '#include "add.h"\n#include "one.h"\nlong add(long a, long b) { return a + b * ONE * FLAG; }', c_sum()),
])
def test_a_kit_judges_as_the_workspace_does(ws, settings, name, right, wrong):
    write_all(ws, ".", FILES)
    ws.config["languages"] = {"c": {"flags": ["-DFLAG=1"]}, "python": {"time_multiplier": 3}}
    ws.problem(TESTS, time_limit_ms=700, **settings)
    exported = ws.grader("export", "--format", "samples", "--out", "../kit")
    assert exported.status == 0, exported
    assert not any(b"7357" in content or "secret" in file for file, content in files_in(ws.root / "../kit").items())
    for source, is_right in [(right, True), (wrong, False)]:
        own = ws.judge(source, "--test", "sample-1", name=name)
        ws.write(f"../kit/{name}", source)
        kit = ws.run(name, cwd="../kit")
        assert (kit.status == 0) == is_right, kit
        assert kit.result["time_limit_ms"] == own["time_limit_ms"]
        assert verdicts(kit.result) == verdicts(own) or kit.result["verdict"] == own["verdict"] == "CE"


def test_a_kit_has_the_tests_and_headers_that_are_not_hidden(ws):
    write_all(ws, ".", {"given.h": "", "solutions/p/secret.h": ""})
    ws.problem({**TESTS, "other": ("2 2\n", "4\n")}, hidden=["secret-*"], include_dirs=["."])
    assert ws.grader("export", "--format", "samples", "--out", "../kit").status == 0
    assert {path.name for path in ws.root.glob("../kit/tests/*.in")} == {"sample-1.in", "other.in"}
    assert set(files_in(ws.root / "../kit/include")) == {"given.h"}


def test_gradescope_gets_the_score_and_nothing_of_a_hidden_test(ws):
    stub = "import solution\nEXTRA = 424242\nprint(solution.add(*map(int, input().split())) + EXTRA - 424242)\n"
    ws.problem(TESTS, stubs={"python": ws.write("stub.py", stub)},
               subtasks=[{"name": "all", "points": 10, "tests": ["*"], "scoring": "sum"}])
    for source, score in [("def add(a, b): return a + b if a < 9 else {}[a]", 5), ("def add(a, b): {}[a]", 0)]:
        ws.grader("run", "--problem", "p", ws.write("a.py", source), "--gradescope", "results.json")
        text = (ws.root / "results.json").read_text()
        assert not any(secret in text for secret in ("7357", "secret", "424242"))
        results = json.loads(text)
        assert results["score"] == score == sum(test.get("score", 0) for test in results["tests"])
    assert "KeyError: 1" in results["tests"][1]["output"]
    assert [test["name"] for test in results["tests"]] == ["p", "p: test sample-1", "p: hidden test 1"]


def test_gradescope_gets_no_score_for_what_was_not_judged(ws):
    ws.problem(TESTS)
    command = ["run", ws.write("a.py", RIGHT), "--gradescope", "results.json"]
    assert ws.grader(*command, "--test", "sample-1").status == 2 and not (ws.root / "results.json").exists()
    for flags in ([ws.write("b.py", RIGHT)], ["--checker", ws.write("c.py", "exit(3)")]):
        assert ws.grader(*command).status == 0
        assert ws.grader(*command, *flags).status == 2 and not (ws.root / "results.json").exists()


def test_the_autograder_of_the_examples(ws):
    ws.problem(TESTS, late={"deadline": "2020-01-01", "percent_per_day": 100})
    home = ws.root.parent / "autograder"
    shutil.copytree(ws.root, home / "source")
    shutil.copy(REPOSITORY / "examples/gradescope/run_autograder", home)
    (home / "source/installed").symlink_to(Path(GRADER).parents[1])
    (home / "results").mkdir()
    ws.write("../autograder/submission/hw1/my answer.py", RIGHT)
    subprocess.run(["./run_autograder"], cwd=home, env=ws.environment(), check=True, timeout=100)
    assert json.loads((home / "results/results.json").read_text())["score"] == 100
