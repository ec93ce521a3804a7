"""No command loses what its user wrote, and what is too large is refused."""
import json
import signal

import pytest

from harness import c_program, c_sum, files_in
from machines import cache_entries, processes_of, wait_until


@pytest.mark.parametrize("command", ["stress", "verify", "status", "submit", "merge"])
def test_every_command_guards_its_report(ws, command):
    ws.problem()
    assert "would overwrite" in ws.grader(command, "--json", ws.write("a.c", c_sum())).err


def test_generate_replaces_only_its_own_files_and_names_stale_ones(ws):
    def generate(name, number):
        generator = ws.write("g.c", c_program(f'puts("{number} 1");'))
        ws.problem({}, reference=ws.write("a.c", c_sum()), generate=[{"name": name, "generator": generator}])
        return ws.grader("generate", "-p", "p", "-o", "out")

    assert generate("old", 1).status == generate("old", 2).status == 0
    assert files_in(ws.root / "out")["old.out"] == b"3\n"
    assert "old.in, old.out" in generate("new", 1).out
    ws.write("out/new.out", "edited")
    before = files_in(ws.root / "out")
    finished = generate("new", 5)
    assert finished.status == 2 and "out/new.out" in finished.err and files_in(ws.root / "out") == before


def test_parallel_additions_to_config_json_all_stay(ws):
    names = [f"p{i}" for i in range(12)]
    graders = [ws.start("new", name) for name in names]
    assert [(grader.communicate(), grader.returncode)[1] for grader in graders] == [0] * len(names)
    assert sorted(ws.grader("list", "--names").out.split()) == sorted(names)


@pytest.mark.parametrize("obstacle", ["answer", "config"])
def test_a_save_that_fails_changes_nothing(ws, obstacle):
    subtasks = [{"name": "all", "points": 100, "tests": ["1", "2"]}]
    ws.problem(reference=ws.write("r.c", c_sum()), subtasks=subtasks)
    arguments = ["stress", ws.write("a.c", c_sum("0")), "--from", ws.write("hack", "5 5\n"), "--save"]
    assert ws.grader(*arguments).status == 1
    (saved,) = ws.root.glob("testdata/p/stress-*.in")
    saved.unlink(), saved.with_suffix(".out").unlink()
    ws.save_config()
    if obstacle == "answer":
        saved.with_suffix(".out").mkdir()
    else:
        ws.write("config.json", json.dumps(ws.config).encode("utf-16"))
    before = files_in(ws.root)
    assert ws.grader(*arguments).status in (2, 3) and files_in(ws.root) == before


def test_what_a_killed_grader_stored_counts_against_the_cap(cold):
    cold.problem(solutions=[cold.write("a.c", c_sum())])
    cap = {"GRADER_CACHE_MAX_MIB": "5"}
    cold.run(env=cap)
    generator = cold.write("g.c", c_program('printf("1 2%9000000s", "");'))
    cold.problem({}, name="big", reference="a.c", generate=[{"name": "g", "generator": generator}])
    slow = cold.write("slow.c", c_program('prctl(PR_SET_NAME, "slow"); sleep(4);', "#include <sys/prctl.h>"))
    with cold.start("run", "-p", "big", slow, env=cap) as grader:
        wait_until(lambda: "slow" in processes_of(cold).values())
        grader.send_signal(signal.SIGKILL)
    wait_until(lambda: not processes_of(cold))
    cold.run("-p", "p", env=cap)
    assert sum(entry.stat().st_size for entry in cache_entries(cold)) <= 5 << 20


def test_too_many_tests_in_all_are_refused_before_any_is_made(ws):
    problem = {"generate": [{"name": "g", "generator": ws.write("g.c", ""), "count": 100000}]}
    ws.write("config.json", json.dumps({"problems": {f"p{i}": problem for i in range(100)}}))
    finished = ws.grader("list", prefix=["prlimit", f"--as={300 << 20}"])
    assert finished.status == 2 and "1,000,000 tests" in finished.err


def test_folders_that_link_to_millions_are_refused(ws):
    for level in range(12):
        (ws.root / f"t/{level}").mkdir(parents=True)
        for name in "abcdef":
            (ws.root / f"t/{level}/{name}").symlink_to(f"../{level + 1}")
    finished = ws.grader("list", "-p", "t")
    assert finished.status == 2 and "too many links" in finished.err


def test_did_you_mean_is_silent_when_nothing_is_near(ws):
    ws.problem(name="library")
    assert 'did you mean "library"' in ws.grader("list", "-p", "libary").err
    assert "did you mean" not in ws.grader("list", "-p", "zebra").err + ws.grader("frobnicate").err
