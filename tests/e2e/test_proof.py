"""A search passes only if it has compared something."""
import pytest

from harness import c_program, c_sum

SPEC = "a:1..99 b:1..99"
SLOW_START = "while (clock() < CLOCKS_PER_SEC * 2 / 5) {}"


def stress(ws, *arguments, cases=4):
    return ws.grader("stress", "--json", "-", "--seed", 1, "--cases", cases, "--shrink-time", 0.01, *arguments)


def sample(ws):
    ws.write("test/1.in", "10 20\n")
    ws.write("test/1.out", "30\n")


@pytest.mark.parametrize("files", [("a.c", "brute.c"), ("brute.c", "a.c"), ("a.c", "b.c"), ("b.c", "a.c", "brute.c")])
def test_several_files_are_compared(ws, files):
    for name in files:
        ws.write(name, c_sum("0" if name == "a.c" else "a + b"))
    finished = stress(ws, *files, "--spec", SPEC)
    assert finished.status == 1 and finished.json["failure"]["solution"] == "a.c", finished
    assert ws.shell(finished.json["failure"]["replay"]).status == 1


def test_a_brute_force_is_compared_beside_a_contests_problems(ws):
    ws.write("test/a/1.in", "10 20\n")
    ws.write("test/a/1.out", "30\n")
    assert stress(ws, ws.write("a.c", c_sum("0")), ws.write("brute.c", c_sum())).status == 1


def test_no_program_is_its_own_proof_and_no_answer_is_saved_from_a_guessed_reference(ws):
    ws.write("a.c", c_sum("0"))
    assert "only with itself" in stress(ws, "a.c", "./a.c", "--spec", SPEC).err
    assert "--reference" in stress(ws, "a.c", ws.write("b.c", c_sum()), "--spec", SPEC, "--save").err
    for reference in [[], ["--reference", "a.c"]]:
        alone = stress(ws, "a.c", "--spec", SPEC, *reference)
        assert alone.status == 0 and not alone.json["outputs_checked"]


@pytest.mark.parametrize("given", ["1", "test/1.in", "loose.in"])
def test_from_uses_the_stored_answer(ws, given):
    sample(ws)
    ws.write("loose.in", "10 20\n")
    ws.write("loose.ans", "30\n")
    failure = stress(ws, ws.write("a.c", c_sum("0")), "--from", given).json["failure"]
    assert failure["expected"] == "30\n" and ws.shell(failure["replay"]).status == 1
    ws.write("a.c", c_sum())
    assert ws.shell(failure["replay"]).status == 0


def test_a_reference_that_shares_the_mistake_is_no_proof(ws):
    sample(ws)
    both = [ws.write("a.c", c_sum("a * b")), "--reference", ws.write("b.c", c_sum("b * a"))]
    assert stress(ws, *both, "--from", 1).status == 1
    guessed = stress(ws, *both)
    assert guessed.status == 2 and "the reference is WA on test 1" in guessed.err, guessed


@pytest.mark.parametrize(
    "inputs", [[], ["--spec", SPEC, "--time", 1], ["--generator", "gen.c", "--time-limit-ms", 200]]
)
def test_a_reference_that_is_slow_to_start_is_waited_for(ws, inputs):
    sample(ws)
    ws.write("gen.c", c_program('printf("%d 1\\n", atoi(argv[1]) % 99 + 1);'))
    slow = ws.write("slow.c", c_sum(before=SLOW_START, prelude="#include <time.h>"))
    finished = stress(ws, ws.write("a.c", c_sum("0")), "--reference", slow, *inputs, cases=1)
    assert finished.status == 1 and finished.json["failure"]["verdict"] == "WA", finished


def test_harden_without_a_valid_input_is_no_pass(ws):
    sample(ws)
    ws.write("a.c", c_sum("a > 70 ? b + a : a + b"))
    crashing = ws.write("b.c", c_sum(before="return 1;"))
    finished = ws.grader("harden", "a.c", "--reference", crashing, "--cases", 5)
    assert finished.status == 2 and "not put to any test" in finished.err, finished


def test_growth_without_a_run_that_ends_well_is_no_pass(ws):
    finished = ws.grader("growth", ws.write("a.c", c_program("return 1;")), "--spec", "n:1000..2000; a[n]:1..9")
    assert finished.status == 1 and "already at" in finished.out, finished


@pytest.mark.parametrize("flags", [[], ["--source-encoding", "cp949"]])
def test_a_fresh_submission_is_not_outdated(ws, flags):
    subtasks = [{"name": "small", "points": 40, "where": "a < 5"}, {"name": "all", "points": 60, "tests": "*"}]
    ws.problem(spec=SPEC, reference=ws.write("a.c", c_sum()), subtasks=subtasks)
    for command in [["submit", "a.c", *flags], ["status"], ["submit", "--rejudge", *flags], ["status"]]:
        finished = ws.grader(*command)
        assert "100/100" in finished.out and "outdated" not in finished.out, finished
