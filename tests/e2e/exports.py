"""Exports a problem and judges the package in its place."""
import shutil
from pathlib import Path

JUDGES = ("kattis", "kattis-legacy", "cms")


def export(ws, judge, out, *arguments, problem="p", **options):
    return ws.grader("export", "--problem", problem, "--format", judge, "--out", out, *arguments, **options)


def totals(finished):
    """The scores of the solutions, by the stems of their names."""
    assert finished.status == 0, finished.err
    return {Path(result["solution"]).stem: result["score"] for result in finished.json["results"]}


def read_back(ws, judge, out, *arguments, problem="p", builds_spec=True):
    finished = export(ws, judge, out, *arguments, problem=problem)
    assert finished.status == 0, finished
    if not builds_spec:
        shutil.rmtree(ws.root / out / "input_validators/spec", ignore_errors=True)
    finished = ws.run("--problem", out)
    assert "warning" not in finished.err, finished
    return finished


def assert_same_scores(original, exported, judge):
    if judge == "cms" and "solution" not in original:  # which renames the first that is accepted
        (official,) = set(original) - set(exported)
        original = {"solution" if name == official else name: score for name, score in original.items()}
    assert exported == original, judge


def round_trip(ws, wanted, judges=JUDGES, problem="p", arguments=()):
    assert totals(ws.run("--problem", problem)) == wanted
    for judge in judges:
        assert_same_scores(wanted, totals(read_back(ws, judge, f"{judge}/p", *arguments, problem=problem)), judge)


def refusal(ws, judge, *arguments, problem="p"):
    finished = export(ws, judge, "refused", *arguments, problem=problem)
    assert finished.status == 2 and not (ws.root / "refused").exists(), finished
    return finished.err
