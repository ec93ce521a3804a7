"""Every problem of this repository, and of `grader new`, scores the same after export and reading back."""
import json
import os

import pytest

from exports import JUDGES, assert_same_scores, read_back, refusal, totals
from harness import REPOSITORY, Workspace

OWN = [(home, name) for home in (".", "examples")
       for name in json.loads((REPOSITORY / home / "config.json").read_text())["problems"]]
# Slow solutions cost many seconds in every format, so each problem takes one unless ALL_EXPORTS is set.
ONE_FORMAT = {"library2": ["kattis-legacy"], "scheduler": ["kattis"], "kanbun": ["cms"]}


def by_subtask(finished):
    return sorted([subtask["score"] for subtask in result["subtasks"] if subtask["max_score"] > 0]
                  for result in finished.json["results"])


@pytest.mark.parametrize("home, name", OWN)
def test_the_repositorys_problems(home, name, tmp_path, shared_cache):
    # The commands that judge these problems later find the builds in the same cache.
    ws = Workspace(REPOSITORY / home, os.environ.get("GRADER_CACHE_DIR", shared_cache))
    original = ws.run("--problem", name)
    in_turn = [list(JUDGES)[OWN.index((home, name)) % len(JUDGES)]]
    for judge in JUDGES if "ALL_EXPORTS" in os.environ else ONE_FORMAT.get(name, in_turn):
        exported = read_back(ws, judge, tmp_path / judge / name, problem=name, builds_spec=name == "library2")
        assert_same_scores(totals(original), totals(exported), judge)
        assert by_subtask(exported) == by_subtask(original)


@pytest.mark.parametrize("kind", ["batch", "interactive", "function", "communication", "output-only"])
def test_new_problems(ws, kind):
    assert ws.grader("new", "p", "--type", kind).status == 0
    original = totals(ws.run("--problem", "p"))
    for judge in JUDGES:
        if judge != "cms" and kind in ("communication", "output-only"):
            assert f"{kind} task" in refusal(ws, judge)
            continue
        exported = totals(read_back(ws, judge, f"{judge}/p", builds_spec=False))
        if kind == "output-only":
            exported["by-hand"] = ws.run("--problem", "cms/p", "cms/p/sol/by-hand").result["score"]
        assert_same_scores(original, exported, judge)
