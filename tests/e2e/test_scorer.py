"""Raw scores, as in heuristic contests."""
import pytest

from harness import c_program

SCORER = """import sys
words = open(sys.argv[2]).read().split()
print("Score =", words[0]) if words else print("no output\\nScore = 0")
"""


@pytest.fixture
def contest(ws):
    for name, size in {"0000.txt": 10, "0001.txt": 20, "x.out": 30}.items():
        ws.write("in/" + name, f"{size}\n")
    ws.write("score.py", SCORER)
    return ws


def play(ws, expression, *flags, scorer="score.py"):
    ws.write("a.py", f"n = int(input())\nprint({expression})\n")
    return ws.run("a.py", "--problem", "in", "--scorer", scorer, *flags)


def column(finished, key):
    return [test.get(key) for test in finished.result["tests"]]


def test_bests_last_runs_and_baselines(contest):
    first = play(contest, "n")
    assert (first.status, first.result["objective"], first.result["relative"]) == (0, 60, 1)
    contest.write("first.json", first.out)
    second = play(contest, "20", "--jobs", 2)
    assert column(second, "best") == [20, 20, 30] and second.result["relative"] == pytest.approx(8 / 9)
    assert "gained on 1  0000" in second.err and "lost on 1    x" in second.err
    assert column(play(contest, "1"), "previous") == [20, 20, 20]
    assert column(play(contest, "1", "--baseline", "first.json"), "previous") == [10, 20, 30]


@pytest.mark.parametrize("failure", ["''", "print(1) or 1 / 0"])
def test_a_failed_run_is_never_a_best(contest, failure):
    play(contest, "n", "--goal", "min")
    finished = play(contest, f"5 if n > 10 else {failure}", "--goal", "min")
    assert finished.status == 1 and column(finished, "objective") == [None, 5, 5]
    assert column(finished, "best") == [10, 5, 5] and finished.result["scored"] == 2


def test_shards_merge_with_exact_scores(contest):
    for part in (1, 2):
        contest.write(f"{part}.json", play(contest, "10**17 + 1 if n > 10 else -n", "--shard", f"{part}/2").out)
    assert not (contest.root / ".grader").exists()
    merged = contest.grader("merge", "1.json", "2.json", "--json", "-")
    assert merged.status == 0 and merged.result["objective"] == 2 * 10**17 - 8
    assert column(play(contest, "-20"), "best") == [-10, 10**17 + 1, 10**17 + 1]


@pytest.mark.parametrize("source", ["1 / 0", "print('fine')", "print('Score = nan')"])
def test_a_broken_scorer_gives_no_score(contest, source):
    finished = play(contest, "n", scorer=contest.write("broken.py", source))
    assert (finished.status, finished.result["verdict"], finished.result["objective"]) == (2, "JE", None)


def test_a_scorer_may_be_built_already(contest):
    contest.write("vis.c", c_program('printf("Score = %d\\n", argc);'))
    assert contest.shell("gcc vis.c -o vis").status == 0
    assert play(contest, "n", scorer="vis").result["objective"] == 9


def test_an_interactive_tester_gives_the_score(contest):
    contest.write(
        "tester.py",
        "import sys\ndef interact(test):\n    print(int(test))\n    print('Score =', input(), file=sys.stderr)\n",
    )
    finished = play(contest, "2 * n", "--interactor", "tester.py", scorer="tester.py")
    assert finished.status == 0 and column(finished, "objective") == [20, 40, 60]


def test_a_built_tester_talks_to_the_solution_that_it_means_to_start(contest):
    tester = """#!/usr/bin/env python3
import subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
print(input(), file=child.stdin, flush=True)
print("Score =", int(child.stdout.readline()), file=sys.stderr)
child.stdin.close()
child.wait()
"""
    (contest.root / contest.write("tester", tester)).chmod(0o755)
    finished = play(contest, "2 * n", "--interactor", "tester", scorer="tester")
    assert finished.status == 0 and column(finished, "objective") == [20, 40, 60]
