"""new, --watch, submit and status."""
import os
import random
import select
import signal
import sqlite3
import time

import pytest

from harness import REPOSITORY, SPIN, c_sum, files_in

TESTS = {"a-1": ("1 2\n", "3\n"), "b-1": ("20 22\n", "42\n")}
HALVES = [{"name": "a", "points": 30, "tests": ["a-*"]}, {"name": "b", "points": 70, "tests": ["b-*"]}]


@pytest.mark.parametrize(
    "config",
    [
        '\ufeff// mine\r\n{"problems": { /* none yet */ },}\r\n',
        '{\n\t"problems": {\n\t\t"old": {"title": "가"} // kept\n\t}\n}\n',
        '{"problems": {"old": {},}}',
    ],
)
def test_new_keeps_the_config_as_it_was_written(ws, config):
    ws.write("config.json", config)
    assert ws.grader("new", "sum").status == 0
    now = (ws.root / "config.json").read_bytes().decode()
    kept = iter(now)
    assert all(letter in kept for letter in config) and ("\r" not in config or now.count("\n") == now.count("\r\n"))
    assert ws.grader("list", "--names").out.split() == ["old"] * ("old" in config) + ["sum"]


@pytest.mark.parametrize(
    "files, name, words",
    [
        ({"solutions/sum/brute.cpp": "mine"}, "sum", "never overwritten"),
        ({"config.json": '{"problems": {"sum": {}}}'}, "sum", "already"),
        ({"config.json": "{"}, "sum", "not valid JSON"),
        ({}, "../up", "cannot name"),
    ],
)
def test_new_changes_nothing_when_it_refuses(ws, files, name, words):
    for file, content in files.items():
        ws.write(file, content)
    before = files_in(ws.root)
    finished = ws.grader("new", name)
    assert finished.status == 2 and words in finished.err and files_in(ws.root) == before


def read_until(process, words):
    shown, deadline = b"", time.monotonic() + 120
    while words.encode() not in shown:
        assert select.select([process.stdout], [], [], max(deadline - time.monotonic(), 0))[0], shown
        chunk = os.read(process.stdout.fileno(), 1)
        assert chunk, shown
        shown += chunk
    return shown.decode()


def test_watch(ws):
    def save(name, text):
        os.replace(ws.root / ws.write("swap", text), ws.root / name)
        return read_until(process, "judging again") + read_until(process, "Watching")

    ws.problem(TESTS, time_limit_ms=60000)
    ws.write("value.h", "#define VALUE 3")
    process = ws.start("run", "--watch", ws.write("a.c", c_sum("VALUE", prelude='#include "value.h"')))
    try:
        assert "WA on test b-1" in read_until(process, "Watching")
        assert "b-1 still fails" in save("value.h", "#define VALUE 4")
        assert "WA on test a-1" in save("value.h", "#define VALUE 42")
        ws.write("a.c", c_sum(before=SPIN))
        read_until(process, "judging again")
        time.sleep(1)
        shown = save("a.c", c_sum())
        assert "1 solution as expected" in shown and "RE" not in shown
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    finally:
        process.kill()
        process.communicate()


def test_watch_judges_every_source_while_one_fails(ws):
    for name in "ab":
        ws.write(f"test/{name}/1.in", "1\n"), ws.write(f"test/{name}/1.out", "1\n")
    ws.write("test/b/2.in", "2\n"), ws.write("test/b/2.out", "2\n")
    ws.write("a.py", "print(0)"), ws.write("b.py", "print(input())")
    with ws.start("run", "--watch") as process:
        try:
            assert "b.py: WA" not in read_until(process, "Watching")
            os.replace(ws.root / ws.write("swap", "print(1)"), ws.root / "b.py")
            assert "b.py: WA" in read_until(process, "judging again") + read_until(process, "Watching")
        finally:
            process.kill()


def best(ws):
    (status,) = ws.grader("status", "--json", "-").json["problems"]
    return status["best_score"], status["max_score"], status["submissions"], status["outdated"]


@pytest.mark.parametrize("rule, score", [("submission", 70), ("per-subtask", 100)])
def test_the_best_score(cold, rule, score):
    ws = cold
    ws.problem(TESTS, subtasks=HALVES, best=rule)
    assert best(ws) == (0, 100, 0, False) and not (ws.root / ".grader").exists()
    for source in [c_sum("42"), c_sum("3"), "?"]:
        assert ws.grader("submit", "--problem", "p", ws.write("a.c", source)).status == 1
    ws.grader("clean")
    assert best(ws) == (score, 100, 3, False)
    assert ws.grader("status", "--source", 2).out == c_sum("3")
    assert [line.split()[4:6] for line in ws.grader("status", "-p", "p").out.splitlines()[1:4]] == [
        ["WA", "70/100"],
        ["WA", "30/100"],
        ["CE", "0/100"],
    ]


def test_rejudge_uses_the_files_as_they_were_submitted(ws):
    ws.problem(TESTS, subtasks=HALVES)
    ws.write("lib/add.h", "#define ADD (a < 100 ? a + b : 0)")
    assert ws.grader("submit", ws.write("mine/a.c", c_sum("ADD", prelude='#include "../lib/add.h"'))).status == 0
    ws.problem(TESTS, subtasks=HALVES, title="Only the title", solutions=["mine/a.c"])
    assert best(ws) == (100, 100, 1, False)
    ws.write("lib/add.h", "broken")
    ws.problem({"b-2": ("100 1\n", "101\n")}, subtasks=HALVES)
    assert best(ws) == (100, 100, 1, True) and "outdated" in ws.grader("status").out
    assert ws.grader("submit", "--rejudge").status == 0 and best(ws) == (30, 100, 1, False)


def test_killed_and_concurrent_submits_lose_nothing_that_was_acknowledged(ws):
    ws.problem(TESTS)
    ws.judge(c_sum(), name="a.c")
    chance, acknowledged = random.Random(1), []
    for _ in range(8):
        processes = [ws.start("submit", "a.c") for _ in range(4)]
        time.sleep(chance.uniform(0, 0.06))
        processes[0].kill()
        processes[1].kill()
        outputs = [process.communicate(timeout=120)[0].decode() for process in processes]
        assert [process.returncode for process in processes[2:]] == [0, 0]
        acknowledged += [int(text.split("submission ")[1].split(",")[0]) for text in outputs if "Recorded" in text]
    history = ws.grader("status", "--json", "-").json["problems"][0]["history"]
    assert len(set(acknowledged)) == len(acknowledged) and set(acknowledged) <= {entry["id"] for entry in history}
    assert all(entry["score"] == 100 and entry["subtasks"] for entry in history)


def test_a_version_1_history_opens_and_others_are_left_alone(ws):
    ws.problem(TESTS, subtasks=HALVES)
    file = ws.root / ws.write(".grader/history.sqlite", "")
    with sqlite3.connect(file) as database:
        database.executescript((REPOSITORY / "tests/e2e/released/history-1.sql").read_text())
    assert best(ws) == (30, 100, 1, True) and ws.grader("submit", "--rejudge").status == 0
    assert best(ws) == (30, 100, 1, False)
    database.execute("PRAGMA user_version = 99")
    database.close()
    for content, words in [(file.read_bytes(), "newer grader"), (b"junk" * 99, "not a database")]:
        file.write_bytes(content)
        finished = ws.grader("submit", ws.write("a.c", c_sum()))
        assert finished.status == 3 and words in finished.err and file.read_bytes() == content


def test_a_version_1_report_is_still_a_baseline(ws):
    ws.problem(TESTS, subtasks=HALVES)
    finished = ws.run(ws.write("a.c", c_sum()), "--baseline", REPOSITORY / "tests/e2e/released/report-1.json")
    assert [change["message"] for change in finished.json["changes"]] == [
        "total: WA 30 -> AC 100",
        "subtask b: WA 0 -> AC 70",
    ]


@pytest.mark.parametrize("folder, included", [("lib", "../lib/add.h"), (".", "../lib/add.h"), ("lib", "add.h")])
def test_rejudge_finds_headers_however_they_were_reached(ws, folder, included):
    ws.write("lib/add.h", "#define ADD a + b")
    ws.problem(TESTS, include_dirs=[folder])
    assert ws.grader("submit", ws.write("mine/a.c", c_sum("ADD", prelude=f'#include "{included}"'))).status == 0
    assert "AC 100, as before" in ws.grader("submit", "--rejudge").out


def test_folders_of_the_same_name_have_their_own_histories(ws):
    for name in ["a/tests/1.in", "a/tests/1.out", "b/tests/1.in", "b/tests/1.out"]:
        ws.write(name, "1 2\n" if name.endswith("in") else "3\n")
    assert ws.grader("submit", "-p", "a/tests", ws.write("a.c", c_sum())).status == 0
    counts = [
        ws.grader("status", "-p", path, "--json", "-").json["problems"][0]["submissions"]
        for path in ["./a/tests/", "b/tests"]
    ]
    assert counts == [1, 0]
