"""Interruptions, shared caches, full disks and busy machines never change a verdict."""
import json
import os
import random
import shutil
import signal
import subprocess
import time

import pytest

from harness import SPIN, c_program, c_sum, verdicts
from machines import processes_of, scratch_folders, wait_until

SEED = int(os.environ.get("GRADER_TEST_SEED", "1"))
REPEATS = int(os.environ.get("GRADER_TEST_REPEATS", "3"))
MIXED = {
    "AC": c_sum(),
    "WA": c_sum("a - b"),
    "TLE": c_sum(before=SPIN),
    "RE": c_sum(after="abort();"),
    "MLE": c_sum(before="volatile char* p = malloc(1 << 26); for (int i = 0; i < 1 << 26; i += 4096) p[i] = 1;"),
}
SLOW_TO_COMPILE = "#define A(x) x x x x x x x x x x\n" + "#if A(A(A(A(A(A(1+)))))) 1\n#endif\n" * 100


def mixed_problem(ws, expected=tuple(MIXED), padding=2000, **settings):
    ws.problem(
        {},
        reference="AC.c",
        validator=ws.write("v.c", c_program("")),
        generate=[
            {
                "name": "g",
                "generator": ws.write("g.c", c_program(f'printf("%s 1%{padding}s", argv[1], "");')),
                "count": 3,
            }
        ],
        solutions=[{"file": ws.write(f"{name}.c", MIXED[name]), "expect": name} for name in expected],
        memory_limit_mib=8,
        **settings,
    )


def outcomes(report):
    return [(result["solution"], result["score"], verdicts(result)) for result in report["results"]]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda number: number.name)
@pytest.mark.parametrize("stage", ["compiling", "generating", "judging"])
def test_nothing_survives_the_grader(cold, stage, number):
    waiting = c_program("fork(); sleep(100);")
    source = {"compiling": SLOW_TO_COMPILE + c_sum(), "generating": c_sum(), "judging": waiting}[stage]
    generate = [{"name": "g", "generator": cold.write("g.c", waiting)}] if stage == "generating" else []
    cold.problem(time_limit_ms=60000, tool_time_limit_ms=100000, generate=generate)
    with cold.start(
        "run",
        cold.write("a.c", source),
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as grader:
        wait_until(lambda: ("cc1" if stage == "compiling" else "program") in processes_of(cold).values())
        os.killpg(grader.pid, number)
        assert grader.wait(60) == (-number if number == signal.SIGKILL else 130)
    if number != signal.SIGKILL:
        assert processes_of(cold) == {} and scratch_folders(cold) == []
    wait_until(lambda: not processes_of(cold), seconds=20)
    cold.problem()
    assert cold.judge(c_sum())["verdict"] == "AC" and scratch_folders(cold) == []


def test_a_killed_launcher_is_a_failure_of_the_machine(cold):
    cold.problem({"1": ("", "")}, time_limit_ms=60000)
    with cold.start("run", "--jobs", 1, cold.write("a.c", c_program("sleep(100);"))) as grader:
        wait_until(lambda: "program" in processes_of(cold).values())
        for pid in [pid for pid, name in processes_of(cold).items() if name == "launcher"]:
            os.kill(pid, signal.SIGKILL)
        assert grader.wait(60) == 3 and b"launcher" in grader.stderr.read()
    wait_until(lambda: not processes_of(cold), seconds=20)


def test_kills_at_random_moments_and_a_second_grader_change_no_result(cold):
    mixed_problem(cold, ["AC", "WA", "RE"], padding=300000, time_limit_ms=10000)
    started = time.monotonic()
    expected = outcomes(cold.run().json)
    duration = time.monotonic() - started
    chance = random.Random(SEED)
    for _ in range(4 * REPEATS):
        if chance.random() < 0.7:
            shutil.rmtree(cold.cache)
        env = {"GRADER_CACHE_MAX_MIB": chance.choice(["1", "1000"])}
        others = [cold.start("run", "--json", "-", env=env) for _ in range(chance.choice([0, 1, 2]))]
        with cold.start("run", "--fresh", env=env) as victim:
            time.sleep(chance.uniform(0, duration))
            victim.send_signal(chance.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGTERM]))
            victim.communicate(timeout=120)
        for other in others:
            out, err = other.communicate(timeout=120)
            assert other.returncode == 0, err
            assert outcomes(json.loads(out)) == expected
        wait_until(lambda: not processes_of(cold), seconds=20)
        assert outcomes(cold.run().json) == expected and scratch_folders(cold) == []


@pytest.mark.parametrize("remove", ["clean", "delete"])
def test_losing_the_cache_during_a_run_gives_no_wrong_verdict(cold, remove):
    cold.problem({str(i): (f"{i} 0" + " " * 2000, str(i)) for i in range(4)})
    with cold.start("run", "--jobs", 1, cold.write("a.c", c_sum(before="usleep(300000);"))) as grader:
        wait_until(lambda: "program" in processes_of(cold).values() or grader.poll() is not None)
        cold.grader("clean") if remove == "clean" else shutil.rmtree(cold.cache, ignore_errors=True)
        assert grader.wait(120) in ((0,) if remove == "clean" else (0, 3))


def on_small_disk(ws, options):
    """A command prefix that puts the cache on a tmpfs which no other process sees."""
    ws.cache.mkdir(exist_ok=True)
    mount = ["sh", "-c", f'mount -t tmpfs -o {options} none "$0" && exec "$@"', str(ws.cache)]
    prefix = ["unshare", "--mount", "--propagation", "private", *mount]
    if subprocess.run([*prefix, "true"], capture_output=True).returncode != 0:
        pytest.skip("may not mount a tmpfs in a private namespace")
    return prefix


@pytest.mark.parametrize(
    "options",
    [
        *(f"size={kib}k" for kib in [4, 16, 40, 100, 400, 700, 1000]),
        *(f"nr_inodes={count}" for count in [3, 8, 10, 12, 14, 20, 40]),
    ],
)
def test_a_full_disk_is_status_3(cold, options):
    mixed_problem(cold, ["AC", "WA"], padding=300000, time_limit_ms=10000)
    finished = cold.run("--jobs", 1, prefix=on_small_disk(cold, options))
    assert finished.status == 3 and "no space left" in finished.err.lower(), finished


def test_a_small_disk_with_room_is_no_fault(cold):
    mixed_problem(cold, ["AC", "WA"], padding=300000, time_limit_ms=10000)
    assert cold.run("--jobs", 1, prefix=on_small_disk(cold, "size=20m,nr_inodes=200")).status == 0


@pytest.mark.parametrize("options", ["size=300k", "nr_inodes=60"])
def test_a_solution_that_meets_a_full_disk_is_not_blamed(cold, options):
    cold.problem({"1": ("1 2\n", "3\n")}, output_file="out")
    source = c_sum(
        before="""char name[8]; for (int i = 0; i < 100; ++i) {
        sprintf(name, "%d", i); FILE* f = fopen(name, "w"); if (f) fprintf(f, "%4000s", ""), fclose(f); }
        freopen("out", "w", stdout);"""
    )
    assert cold.judge(source)["verdict"] == "AC"
    finished = cold.run("solution.c", prefix=on_small_disk(cold, options))
    assert finished.status == 3 and "no space left" in finished.err.lower(), finished


def test_a_cache_that_cannot_hold_programs_is_status_3(cold):
    cold.problem()
    finished = cold.run(cold.write("a.c", c_sum()), prefix=on_small_disk(cold, "noexec"))
    assert finished.status == 3 and "mounted noexec" in finished.err, finished


@pytest.mark.parametrize("size", ["1000", "10000", "100000", "10000:unlimited", "100000:unlimited"])
def test_a_low_limit_on_file_size_is_status_3_and_poisons_nothing(cold, size):
    mixed_problem(cold, ["AC", "WA"], padding=300000, time_limit_ms=10000)
    finished = cold.run(prefix=["prlimit", f"--fsize={size}"])
    assert finished.status == 3 and ("ulimit -f" in finished.err or "too large" in finished.err), finished
    assert cold.run().status == 0


def test_a_mixed_set_gets_the_same_verdicts_every_time(cold):
    mixed_problem(cold, time_limit_ms=100)
    expected = {f"{name}.c": {name} for name in MIXED}
    for _ in range(REPEATS):
        results = cold.run("--jobs", 8, "--fresh", "--all").json["results"]
        assert {result["solution"]: set(verdicts(result).values()) for result in results} == expected
