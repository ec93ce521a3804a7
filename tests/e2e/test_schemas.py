"""The published schemas, against real files."""
import json
import re

import jsonschema
import pytest

from harness import REPOSITORY, c_sum
from test_kattis import LIMIT, MODERN, kattis


def schema(name):
    return json.loads((REPOSITORY / f"schemas/{name}.schema.json").read_text())


def closed(node):
    """Reports may gain fields, so their schema is open. Closing it here shows any that it fails to describe."""
    if not isinstance(node, dict):
        return node
    inner = {key: closed(value) for key, value in node.items()}
    return {"additionalProperties": False, **inner} if inner.get("type") == "object" else inner


@pytest.mark.parametrize("file", ["config.json", "examples/config.json"])
def test_real_configs_are_valid(file):
    jsonschema.validate(json.loads((REPOSITORY / file).read_text()), schema("config"))


@pytest.mark.parametrize(
    "problem",
    [
        {"time_limit": 1},
        {"checker": "exactly"},
        {"subtasks": [{"name": "a"}]},
        {"solutions": [{"file": "a.c", "expect": "OK"}]},
    ],
)
def test_the_schema_and_the_grader_reject_the_same_mistakes(ws, problem):
    ws.write("a.c", c_sum())
    ws.problem(**problem)
    assert ws.grader("list").status == 2
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(ws.config, schema("config"))


def test_the_schema_and_the_manual_have_every_key_of_a_problem(ws):
    source = (REPOSITORY / "grader/formats/config/problem.cpp").read_text()
    keys = set(re.findall(r"\w+", re.search(r"entry_keys =(.*?);", source, re.S)[1]))
    assert keys == set(schema("config")["definitions"]["problem"]["properties"])
    assert all(f"`{key}`" in (REPOSITORY / "docs/config.md").read_text() for key in keys)


def test_real_reports_are_valid(ws):
    sources = {"ok.c": c_sum(), "wa.c": c_sum("a"), "re.c": c_sum(before='fputs("x", stderr); abort();'), "ce.c": "?"}
    ws.problem(solutions=[{"file": ws.write(name, text), "expect": {"all": "AC"}} for name, text in sources.items()])
    ws.write("class/kim/p.c", c_sum())
    kattis(ws, MODERN + LIMIT, {"submissions/wrong_answer/a.c": c_sum("a")})
    ws.grader("run", "--json", "old.json", "ok.c")
    for arguments in [
        ["--baseline", "old.json", "--min-score", 1],
        ["--shard", "1/2"],
        ["--problem", "pack"],
        ["--problem", "none"],
        ["--submissions", "class"],
    ]:
        jsonschema.validate(ws.run(*arguments).json, closed(schema("report")))
