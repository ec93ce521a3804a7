"""Several problems in one folder, editors' samples, and personal settings."""
import json

import pytest

from harness import c_program, files_in, scores, verdicts

ADD = "print(sum(map(int, input().split())))"
MULTIPLY = "a, b = map(int, input().split()); print(a * b)"


def write_tests(ws, answers):
    for name, answer in answers.items():
        ws.write(f"test/{name}.in", "2 3\n")
        ws.write(f"test/{name}.out", f"{answer}\n")


def notes(finished):
    return "\n".join(finished.json["notes"])


@pytest.mark.parametrize("pattern", ["{}/1", "{}1", "{}-sample-1"])
def test_each_source_is_judged_on_its_own_tests(ws, pattern):
    write_tests(ws, {pattern.format("a"): 5, pattern.format("B"): 6, pattern.format("c"): 0})
    ws.write(f"test/{pattern.format('c')}0.out", "an answer without an input")
    sources = {"a.py": ADD, "b.py": MULTIPLY, "a_slow.py": ADD}
    finished = ws.run(*(ws.write(name, source) for name, source in sources.items()))
    judged = [(one["problem"].lower(), *verdicts(one).values()) for one in finished.json["results"]]
    assert judged == [("a", "AC"), ("a", "AC"), ("b", "AC")] and "left out the tests of b, c" in notes(finished)


def test_other_commands_know_a_contests_problems(ws):
    write_tests(ws, {"a1": 5, "b1": 6})
    for name in ["a.py", "b.py", "a_slow.py", "d.py"]:
        ws.write(name, ADD)
    assert "taken to be for a" in notes(ws.run("a_slow.py"))
    assert verdicts(ws.run("a.py", "--problem", "test").result) == {"a1": "AC", "b1": "WA"}
    assert "test has tests only for a, b" in ws.run("d.py").err
    repeat = ws.grader("run", "b.py").out.split("repeat: ")[1].splitlines()[0]
    assert ws.shell(repeat).status == 1
    assert ws.grader("submit", "a.py").status == 0
    assert [line.split()[0] for line in ws.grader("status").out.splitlines() if "100/100" in line] == ["test/a"]


def test_a_test_is_left_out_only_on_evidence(ws):
    write_tests(ws, {"sum1": 5, "sum2": 5, "sample-1": 5, "big1": 5, "edge/1": 5})
    sources = [ws.write(name, ADD) for name in ["sum.py", "sum2.py", "sample.py", "main.py"]]
    assert [len(one["tests"]) for one in ws.run(*sources).json["results"]] == [5] * 4
    ws.write("big.py", ADD)
    shared = ws.run("sum.py")
    assert list(verdicts(shared.result)) == ["edge/1", "sample-1", "sum1", "sum2"]
    assert "left out the tests of big" in notes(shared)
    assert "for this one too: test/edge/1.in, test/sample-1.in" in notes(shared)
    assert len(ws.run("main.py").result["tests"]) == 5


def test_stress_saves_each_problems_cases_apart(ws):
    write_tests(ws, {"sample-1": 5})
    for name, source in {"a.py": ADD, "b.py": ADD, "b_brute.py": MULTIPLY, "big": "7 8\n"}.items():
        ws.write(name, source)
    saved = ws.grader("stress", "b.py", "--reference", "b_brute.py", "--from", "big", "--save", "--shrink-time", 0)
    assert "Saved as test/b/stress-" in saved.out
    other = ws.run("a.py")
    assert verdicts(other.result) == {"sample-1": "AC"} and "left out the tests of b" in notes(other)
    own = ws.run("b.py").result
    assert list(verdicts(own).values()) == ["AC", "WA"] and list(scores(own)) == ["all"]


@pytest.mark.parametrize(
    "given, answer",
    [("in{}.txt", "ans{}.txt"), ("a_input{}.txt", "a_output{}.txt"), ("a_{}.in", "a_{}.ans"), ("a.in{}", "a.ans{}")],
)
def test_an_editors_samples_are_found_beside_the_source(ws, given, answer):
    for number, result in [(1, 5), (10, 6)]:
        ws.write("r/" + given.format(number), "2 3\n")
        ws.write("r/" + answer.format(number), f"{result}\n")
    for decoy in ["a.out10", "a_10.out", "input.txt", "output.txt", "in3.txt", "b_input1.txt", "b_output1.txt"]:
        ws.write("r/" + decoy, "5\n")
    assert list(verdicts(ws.judge(ADD, name="r/a.py")).values()) == ["AC", "WA"]


def test_two_sources_without_tests_are_stressed_as_one_problem(ws):
    sources = [ws.write("a.py", ADD), ws.write("b.py", MULTIPLY)]
    found = ws.grader("stress", *sources, "--reference", "a.py", "--from", ws.write("big", "7 8\n"), "--shrink-time", 0)
    assert found.status == 1 and "b.py: WA" in found.out


def test_cph_gives_samples_and_limits_and_saved_cases_join_them(ws):
    def stored(answer, path):
        tests = [{"id": 1, "input": "2 3\n", "output": answer}]
        return json.dumps({"name": "Sum", "tests": tests, "timeLimit": 3000, "memoryLimit": 99, "srcPath": str(path)})

    ws.write("a.py", ADD)
    ws.write(".cph/.a.py_11.prob", stored("5\n", ws.root / "a.py"))
    ws.write(".cph/.a.py_22.prob", stored("6\n", "/moved/a.py"))
    ws.write(".cph/.a_b.py_33.prob", stored("7\n", ws.root / "a_b.py"))
    write_tests(ws, {"a/added-1": 5})
    before = files_in(ws.root)
    assert verdicts(ws.run("a.py").result) == {"added-1": "AC", "cph-1": "AC"} and files_in(ws.root) == before
    assert "3 s, 99 MiB" in ws.grader("list").out
    ws.write(".cph/.a.py_11.prob", stored("5\n", "/elsewhere/a.py"))
    assert "CPH has 2 files" in notes(ws.run("a.py"))


def test_a_problems_own_settings(ws):
    write_tests(ws, {"a/1": 5.0000001})
    ws.problem()
    ws.write("test/a/grader.json", '{"checker": "float:1e-6"}')
    assert verdicts(ws.judge(ADD, name="a.py")) == {"1": "AC"}
    ws.write("test/a/grader.json", '{\n"time_limit": 5}')
    assert ws.run("a.py").err.startswith("test/a/grader.json:2:1: error: unknown key")


def test_personal_settings_apply_unless_the_workspace_has_its_own(ws):
    write_tests(ws, {"1": 5})
    ws.write("../library/two.h", "#define TWO 2\n")
    personal = {
        "languages": {
            "c": {"flags": ["-DMORE=3"], "time_multiplier": 2},
            "snake": {"extensions": [".snake"], "run": ["python3", "{source}"]},
        },
        "include_dirs": ["~/library"],
    }
    ws.write("../settings/grader/config.json", json.dumps(personal))
    home = {"HOME": str(ws.root.parent)}
    ws.write("a.c", c_program('printf("%d", TWO + MORE);', "#include <two.h>"))
    mine = ws.run("a.c", env=home)
    assert mine.status == 0 and "config.json: c flags, time_multiplier; include_dirs" in notes(mine)
    assert ws.run(ws.write("a.snake", ADD), env=home).status == 0
    assert notes(ws.run(ws.write("a.py", ADD), env=home)) == ""

    ws.write("config.json", '{"languages": {"c": {"flags": ["-DMORE=4"]}}}')
    theirs = ws.run("a.c", env=home)
    assert theirs.result["verdict"] == "WA" and "config.json: c time_multiplier; include_dirs" in notes(theirs)
    assert ws.grader("new", "sum", env=home).status == 0
    assert list(json.loads((ws.root / "config.json").read_text())) == ["problems", "languages"]

    ws.write("../settings/grader/config.json", '{"flags": []}')
    broken = ws.run("a.c")
    assert broken.status == 2 and "settings/grader/config.json:1:2: error: unknown key" in broken.err


def test_only_the_graders_config_above_counts(ws):
    for name, content in {"1.in": "2 3", "1.out": "5"}.items():
        ws.write("x/y/test/" + name, content)
    ws.write("x/y/a.py", "assert False\n" + ADD)
    ws.write("config.json", '{"languages": {"python": {"flags": ["-O"]}}}')
    for foreign in ['{"handle": "me", "languages": ["en"], "version": 7}', "[1]", "not JSON"]:
        ws.write("x/config.json", foreign)
        assert ws.run("a.py", cwd="x/y").status == 0, foreign
    assert "Passed over ../config.json" in ws.run(ws.write("x/z/a.py", ADD)[4:], cwd="x/z").err
    ws.write("x/config.json", '{"problems": {,}}')
    assert "not valid JSON" in ws.run("a.py", cwd="x/y").err


def test_the_help_fits_one_screen(ws):
    lines = ws.grader("--help").out.splitlines()
    assert len(lines) < 24 and max(map(len, lines)) <= 80
    listed = [line.split()[0] for line in lines if line.startswith("  ")]
    assert " ".join(listed) + " --help" in ws.grader("--print", "bash").out and "For contestants:" in lines


@pytest.mark.parametrize("common", [{}, {"test/9.in": "9 9\n", "test/9.out": "18\n"}], ids=["alone", "shared"])
def test_only_a_plainly_named_sample_is_handed_out(ws, common):
    ws.write("a.py", "print(3)")
    for name in ["sample-1", "counterexample", "2"]:
        ws.write(f"test/a/{name}.in", "1 2\n"), ws.write(f"test/a/{name}.out", "3\n")
    for name, text in common.items():
        ws.write(name, text)
    finished = ws.grader("export", "--format", "samples", "--out", "public")
    assert finished.status == 0, finished
    assert [path.name for path in (ws.root / "public").rglob("*.in")] == ["sample-1.in"]
