"""What add and --save put among a problem's tests, and what they refuse to."""
import json
import subprocess

import pytest

from harness import c_program, c_sum, files_in, verdicts

SPEC = "a:1..99 b:1..99"
ADD = "print(sum(map(int, input().split())))"


def add(ws, given, *arguments, answer=None):
    if answer is not None:
        arguments += ("--answer", ws.write("../answer", answer))
    return ws.grader("add", *arguments, prefix=["sh", "-c", 'printf %s "$0" | "$@"', given])


def save(ws, *arguments):
    return ws.grader("stress", ws.write("wrong.c", c_sum("0")), "--seed", 1, "--save", *arguments)


def handed_out(ws, problem):
    finished = ws.grader("export", "--problem", problem, "--format", "samples", "--out", "../handout")
    assert finished.status == 0, finished
    return [path.read_text() for path in (ws.root.parent / "handout").rglob("*.in")]


@pytest.mark.parametrize("first, second", [("a", "b"), ("main", "solution"), ("1", "2"), ("sum", "b")])
def test_an_added_test_stays_with_its_source(ws, first, second):
    ws.write("test/README.md", "No test.")
    assert add(ws, "1 2\n", ws.write(f"{first}.py", ADD), answer="3\n").status == 0
    assert ws.run(ws.write(f"{second}.py", "print(input()[::-1])")).status == 2
    assert add(ws, "abc\n", f"{second}.py", answer="cba\n").status == 0
    assert [verdicts(one) for one in ws.run().json["results"]] == [{"added-1": "AC"}] * 2
    (ws.root / f"{first}.py").unlink()
    assert verdicts(ws.run(f"{second}.py").result) == {"added-1": "AC"}


def test_a_name_that_only_resembles_a_problems_saves_nothing_for_it(ws):
    add(ws, "1 2\n", ws.write("sum.py", ADD), answer="3\n")
    assert "test/sum/added-2.in" in add(ws, "2 2\n", ws.write("sum_slow.py", ADD), answer="4\n").out
    before = files_in(ws.root / "test")
    refused = add(ws, "19\n", ws.write("sum_digits.py", "print(10)"), answer="10\n")
    assert refused.status == 2 and "make a folder" in refused.err and files_in(ws.root / "test") == before
    (ws.root / "test/sum_digits").mkdir()
    assert "test/sum_digits/added-1.in" in add(ws, "19\n", "sum_digits.py", answer="10\n").out


@pytest.mark.parametrize(
    "settings, complaint",
    [
        ({"spec": SPEC}, "the spec says"),
        ({"validator": "no.c"}, "the validator says"),
        ({"validator": "broken.c"}, "does not compile"),
        ({"reference": "no.c"}, "the reference"),
    ],
)
def test_add_saves_nothing_that_would_break_the_problem(ws, settings, complaint):
    ws.write("no.c", c_program("return 1;"))
    ws.write("broken.c", "no")
    ws.problem(**{"reference": ws.write("ok.c", c_sum()), **settings})
    before = files_in(ws.root)
    finished = add(ws, "0 5\n", "--problem", "p")
    assert finished.status == 2 and complaint in finished.err and files_in(ws.root) == before, finished


def test_add_heeds_the_spec_beside_a_source_and_takes_no_answer_from_an_empty_pipe(ws):
    ws.write("a.spec", SPEC)
    assert add(ws, "0 5\n", ws.write("a.py", ADD), answer="5\n").status == 2
    assert "no answer came" in add(ws, "1 5\n", "a.py", "--answer", "/dev/stdin").err
    assert not (ws.root / "test").exists()


def test_a_wider_spec_on_the_command_line_saves_no_invalid_test(ws):
    ws.problem(spec=SPEC, reference=ws.write("ok.c", c_sum()))
    finished = save(ws, "--spec", "a:500..600 b:1..9")
    assert finished.status == 2 and "nothing was saved" in finished.err, finished
    assert len(files_in(ws.root / "testdata")) == 4


def test_a_guessed_input_is_saved_only_once_the_spec_is_given(ws):
    ws.write("test/1.in", "10 20\n")
    ws.write("test/1.out", "30\n")
    guessed = save(ws, "--reference", ws.write("ok.c", c_sum()))
    assert guessed.status == 1 and "Not saved" in guessed.out and len(files_in(ws.root / "test")) == 2, guessed
    ws.write("wrong.spec", ws.grader("spec", "wrong.c").out)
    assert "Saved as" in save(ws, "--reference", "ok.c").out


def test_an_interactive_case_is_saved_without_an_answer(ws):
    judge = ws.write("judge.c", c_program("return 1;"))
    assert save(ws, "--interactor", judge, "--spec", SPEC).status == 1
    assert [name[-3:] for name in files_in(ws.root / "test")] == [".in"]


@pytest.mark.parametrize(
    "settings",
    [
        {"samples": ["pub-*"], "subtasks": [{"name": "all", "points": 100, "tests": "pub-*"}]},
        {"samples": ["pub-*", "*-*"], "hidden": "sec"},
        {"samples": "*"},
        {"samples": ["pub-1", "s*1"]},
        {
            "samples": "pub-*",
            "subtasks": [{"name": "all", "points": 100, "tests": "*"}, {"name": "zero", "points": 0, "tests": "p*"}],
        },
    ],
)
def test_a_saved_test_is_no_sample(ws, settings):
    tests = {"pub-1": ("7 8\n", "15\n")}
    if "hidden" in settings:
        tests["sec"] = ("8 8\n", "16\n")
    if "s*1" in settings["samples"]:
        tests["s1"] = tests["pub-1"]
    ws.problem(tests, spec=SPEC, reference=ws.write("ok.c", c_sum()), **settings)
    assert "Saved as" in save(ws).out and add(ws, "50 51\n", "--problem", "p").status == 0
    assert set(handed_out(ws, "p")) == {"7 8\n"}
    assert len(ws.run("ok.c").result["tests"]) == len(tests) + 2


@pytest.mark.parametrize("hidden, after", [("2", ["added-1", "2"]), (["*"], ["*"]), ([], [])])
def test_a_saved_test_is_hidden_unless_all_are_shown(ws, hidden, after):
    ws.problem(hidden=hidden, subtasks=[{"name": "all", "points": 100, "tests": ["1", "2"]}])
    assert add(ws, "5 5\n", "--problem", "p", answer="10\n").status == 0
    problem = json.loads((ws.root / "config.json").read_text())["problems"]["p"]
    assert problem["hidden"] == after and problem["subtasks"][0]["tests"] == ["added-1", "1", "2"]


@pytest.mark.parametrize(
    "folders, saved",
    [
        (["main", "sample"], "main"),
        (["sample"], "."),
        (["data/sample", "data/secret"], "data/secret"),
    ],
)
def test_no_test_is_saved_in_a_folder_of_samples(ws, folders, saved):
    for folder in folders:
        ws.write(f"p/{folder}/1.in", "1 2\n")
        ws.write(f"p/{folder}/1.ans", "3\n")
    if saved.startswith("data"):
        ws.write("p/problem.yaml", "name: Sum\n")
        ws.write("p/.timelimit", "1\n")
    model = ["--settings-of", "sample/1", "--spec", "a:5..9 b:5..9", "--reference", ws.write("ok.c", c_sum())]
    finished = save(ws, "--problem", "p", *model)
    assert [path.parent for path in ws.root.rglob("stress-*.in")] == [ws.root / "p" / saved], finished


@pytest.mark.parametrize("in_config", [True, False])
def test_eight_adds_at_once_all_save(ws, in_config):
    if in_config:
        ws.problem(subtasks=[{"name": "all", "points": 100, "tests": ["1", "2"]}])
    ws.write("a.c", c_sum())
    answers = [ws.write(f"{i}.txt", f"{i}\n") for i in range(8)]
    adding = [ws.start("add", "a.c", "--answer", answer, stdin=subprocess.PIPE) for answer in answers]
    for i, process in enumerate(adding):
        process.stdin.write(b"%d 0\n" % i)
        process.stdin.close()
    assert [process.wait(60) for process in adding] == [0] * 8
    assert list(verdicts(ws.run("a.c").result).values()) == ["AC"] * (10 if in_config else 8)


@pytest.mark.parametrize("protected", ["config.json", "testdata/p"])
def test_what_is_read_only_stops_the_whole_addition(ws, protected):
    ws.problem(hidden="2")
    before = files_in(ws.root)
    (ws.root / protected).chmod(0o555)
    finished = add(ws, "5 5\n", "--problem", "p", answer="10\n")
    assert finished.status == 2 and "read-only" in finished.err and files_in(ws.root) == before, finished


def test_an_added_answer_keeps_its_own_last_byte(ws):
    ws.problem(checker="bytes")
    ws.write("answer", "4"), ws.write("input", "2 2\n")
    assert ws.grader("add", "-p", "p", "--answer", "answer", prefix=["bash", "-c", '"$0" "$@" < input']).status == 0
    assert (ws.root / "testdata/p/added-1.out").read_text() == "4"
