"""Time, memory and output: the verdict, the measurement, and the limits on compilers and the setter's programs."""
import os
import select
import subprocess

import pytest

from dialects import ONE_TEST, PATIENT
from harness import SPIN, c_program, c_sum, first_failure, verdicts
from machines import processes_of

HELPERS = (
    "".join(f"#include <{name}.h>\n" for name in "fcntl pthread semaphore signal sys/mman sys/resource time".split())
    + """
#define MIB (1L << 20)
pthread_t threads[2000];
void touch(volatile char* p, long size) { for (long i = 0; i < size; i += 4096) p[i] = 1; }
char* map(long size, int flags) { return mmap(0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | flags, -1, 0); }
int descend(long kib) { volatile char frame[1000]; frame[0] = 0; return kib ? descend(kib - 1) + frame[0] : 0; }
void burn(long ms) {
    for (struct timespec t = {0}; t.tv_sec * 1000 + t.tv_nsec / 1000000 < ms;) {
        for (volatile int i = 0; i < 100000; ++i) {}
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
    }
}
void* burner(void* ms) { burn((long)ms); return 0; }
void* sleeper(void* unused) { sleep(30); return 0; }
void* napper(void* unused) { usleep(300000); return 0; }
void* locker(void* lock) { pthread_mutex_lock(lock); return 0; }
sem_t rung;
void ring(int unused) { sem_post(&rung); }
void* filler(void* unused) { usleep(50000); touch(map(256 * MIB, 0), 256 * MIB); sleep(30); exit(0); }
void fill(int fd, int mib) { static char block[MIB]; while (mib--) write(fd, block, MIB); }
"""
)
STALLS_THE_COMPILER = "#define A(x) x x x x x x x x x x\n#if A(A(A(A(A(A(A(A(1+)))))))) 1\n#endif"


def only_test(ws, before="", after="", **limits):
    ws.problem(ONE_TEST, **{"time_limit_ms": PATIENT, **limits})
    result = ws.judge(c_sum(before=before, after=after, prelude=HELPERS))
    assert result["verdict"] != "CE", result["message"]
    assert result["score"] == (100 if result["verdict"] == "AC" else 0)
    return result["tests"][0]


@pytest.mark.parametrize(
    "code", [SPIN, "signal(SIGXCPU, SIG_IGN); signal(SIGTERM, SIG_IGN); close(1); close(2);" + SPIN]
)
def test_an_endless_loop_is_stopped_at_the_time_limit(ws, code):
    test = only_test(ws, code, time_limit_ms=200)
    assert test["verdict"] == "TLE" and "time limit of 200 ms" in test["message"]
    assert test["time_ms"] > 200


@pytest.mark.parametrize(
    "code",
    [
        "sleep(30);",
        "alarm(30); int ends[2]; pipe(ends); read(ends[0], &a, 1);",
        "timer_t t; timer_create(CLOCK_MONOTONIC, &(struct sigevent){.sigev_signo = SIGKILL}, &t);"
        "timer_settime(t, 0, &(struct itimerspec){.it_value = {30}}, 0); raise(SIGSTOP);",
    ],
    ids=["sleeps", "blocks", "stops"],
)
def test_an_idle_program_is_tle_and_called_idle(ws, code):
    test = only_test(ws, code, time_limit_ms=100)
    assert test["verdict"] == "TLE" and "idle" in test["message"] and test["wall_ms"] < 20000


LOCKED = "static pthread_mutex_t lock; pthread_mutex_lock(&lock);"


@pytest.mark.parametrize(
    "code",
    ["pthread_mutex_lock(&lock);", "pthread_create(threads, 0, locker, &lock); pthread_join(*threads, 0);"],
    ids=["alone", "two threads"],
)
def test_a_deadlock_is_stopped_without_waiting_for_the_wall_limit(ws, code):
    test = only_test(ws, "alarm(30);" + LOCKED + code)
    assert test["verdict"] == "TLE" and "idle: it waited for a lock" in test["message"]


@pytest.mark.parametrize(
    "code",
    [
        "pthread_create(threads, 0, napper, 0); pthread_join(*threads, 0);",
        "sem_init(&rung, 0, 0); signal(SIGALRM, ring); ualarm(300000, 0); sem_wait(&rung);",
    ],
    ids=["a thread", "a timer"],
)
def test_a_wait_that_something_will_end_is_no_deadlock(ws, code):
    assert only_test(ws, code)["verdict"] == "AC"


def test_the_time_of_all_threads_counts(ws):
    code = (
        "for (int i = 0; i < 4; ++i) pthread_create(threads + i, 0, burner, (void*)100);"
        "for (int i = 0; i < 4; ++i) pthread_join(threads[i], 0);"
    )
    assert only_test(ws, code, time_limit_ms=250)["verdict"] == "TLE"
    assert only_test(ws, code)["time_ms"] >= 400


def test_more_jobs_than_cores_change_no_verdict(ws):
    ws.problem({str(i): (f"{i} 0\n", f"{i}\n") for i in range(16)}, time_limit_ms=200)
    one_core = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    result = ws.judge(c_sum(before="burn(100);", prelude=HELPERS), "--jobs", 16, prefix=one_core)
    assert list(verdicts(result).values()) == ["AC"] * 16


def on_a_crowded_core(ws, source, precompiled=True):
    if precompiled:
        ws.run(source)
    one_core = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    spin = one_core + ["bash", "-c", "while ((SECONDS < 60)); do :; done"]
    # The scheduler may share a core among sessions rather than processes.
    load = [subprocess.Popen(spin, start_new_session=True) for _ in range(12)]
    try:
        return ws.run("--fresh", source, prefix=one_core).result
    finally:
        for process in load:
            process.kill()
            process.wait()


def test_threads_that_take_turns_at_waiting_for_a_core_are_not_idle(ws):
    # A Java program starts like this. No one thread waits for long, and those that have waited are gone.
    turns = "for (int i = 0; i < 15; ++i) pthread_create(threads, 0, burner, (void*)10), pthread_join(*threads, 0);"
    ws.problem(ONE_TEST, time_limit_ms=250)
    result = on_a_crowded_core(ws, ws.write("turns.c", c_sum(before=turns, prelude=HELPERS)))
    assert result["verdict"] == "AC", result


def test_a_compiler_whose_child_waits_for_a_core_gets_all_its_time(ws):
    ws.config["languages"] = {"c": {"compile_time_limit_ms": 200}}
    ws.problem(ONE_TEST)
    result = on_a_crowded_core(ws, ws.write("stalls.c", STALLS_THE_COMPILER), precompiled=False)
    assert result["verdict"] == "CE" and "time limit of 200 ms" in result["message"], result


def partner(ws, role, thinking):
    """Has the solution wait for its one line while it thinks."""
    opening, accepting = {
        "interactor": ("FILE *to = stdout, *from = stdin;", ""),
        "manager": ('FILE *to = fopen(argv[2], "w"), *from = fopen(argv[1], "r");', 'puts("1");'),
    }[role]
    talk = f'{opening} {thinking} fputs("1 2\\n", to), fflush(to); if (getc(from) != \'3\') return 1; {accepting}'
    settings = {"file": ws.write("partner.c", c_program(talk, HELPERS))}
    return {role: settings | ({"io": "stdio"} if role == "manager" else {})}


def in_a_child(code):
    """As under a package's run script."""
    return f"int wait(int*); if (fork() == 0) {{ {code} _exit(0); }} wait(0);"


@pytest.mark.parametrize("role, where", [("interactor", str), ("manager", str), ("interactor", in_a_child)])
def test_a_solution_whose_partner_waits_for_a_core_is_not_idle(ws, role, where):
    ws.problem(ONE_TEST, time_limit_ms=50, **partner(ws, role, where("burn(250);")))
    result = on_a_crowded_core(ws, ws.write("sum.c", c_sum()))
    assert result["verdict"] == "AC", result


@pytest.mark.parametrize("role, where", [("interactor", str), ("manager", str), ("interactor", in_a_child)])
def test_a_partner_that_uses_up_the_wall_limit_is_a_judge_error(ws, role, where):
    ws.problem(ONE_TEST, time_limit_ms=50, **partner(ws, role, where("burn(2200);")))
    test = first_failure(ws.run(ws.write("sum.c", c_sum())).result)
    assert test["verdict"] == "JE" and f"the {role} partner.c is too slow" in test["message"], test


@pytest.mark.parametrize("first_time", ["burn(1030);", "sleep(30);"], ids=["borderline", "idle"])
def test_a_doubtful_tle_is_run_again(ws, tmp_path, first_time):
    # The first attempt takes the one byte in this pipe. Nothing else outlasts a run.
    token = tmp_path / "token"
    os.mkfifo(token)
    ws.config["languages"] = {"c": {"read_paths": [str(token)]}}
    with open(token, "r+b", buffering=0) as pipe:
        pipe.write(b"x")
        test = only_test(
            ws, f'if (read(open("{token}", O_RDONLY | O_NONBLOCK), &argc, 1) == 1) {first_time}', time_limit_ms=1000
        )
        assert not select.select([pipe], [], [], 0)[0]
    assert test["verdict"] == "AC" and test["time_ms"] < 500


@pytest.mark.parametrize(
    "code",
    [
        "for (int i = 0; i < 1024; ++i) touch(malloc(MIB), MIB);",
        "static char array[1024 * MIB]; touch(array, sizeof array);",
        "descend(1024 * 1024);",
        "touch(malloc(1L << 44), MIB);",
        "char* p = map(36 * MIB, 0); touch(p, 36 * MIB); munmap(p, 36 * MIB);",
        "pthread_create(threads, 0, filler, 0); pthread_exit(0);",
        "volatile char* p = map(1L << 37, MAP_NORESERVE); "
        "for (long i = 0; i < 1L << 37; i += 2 * MIB) p[i]; sleep(30);",
    ],
    ids=["heap", "static", "stack", "refused", "spike", "after-main-ended", "page-tables"],
)
def test_too_much_memory_is_mle_near_the_limit(ws, code):
    test = only_test(ws, code, memory_limit_mib=32)
    assert test["verdict"] == "MLE" and "32 MiB" in test["message"]
    assert test["memory_kib"] < 512 * 1024


@pytest.mark.parametrize(
    "source",
    [
        "#include <vector>\nint main() { std::vector<char> v(1L << 44); volatile char* p = v.data(); return p[5]; }",
        "volatile char array[1L << 44]; int main() { array[5] = 1; }",
    ],
    ids=["bad_alloc", "static"],
)
def test_more_than_the_machine_has_is_mle_in_cpp(ws, source):
    ws.problem(ONE_TEST, time_limit_ms=PATIENT, memory_limit_mib=32)
    assert ws.judge(source, name="a.cpp")["verdict"] == "MLE"


@pytest.mark.parametrize(
    "code",
    [
        "touch(malloc(1024 * MIB), MIB);",
        "static char array[1024 * MIB]; touch(array, MIB);",
        "touch(map(1L << 40, MAP_NORESERVE), MIB);",
        "char* volatile p = malloc(1L << 44); if (p) touch(p, MIB);",
    ],
)
def test_reserving_is_not_using(ws, code):
    assert only_test(ws, code, memory_limit_mib=16)["verdict"] == "AC"


def test_streaming_more_than_the_memory_limit(ws):
    text = ("x" * 1023 + "\n") * 24 * 1024
    ws.problem({"1": (text, text)}, time_limit_ms=PATIENT, memory_limit_mib=8, output_limit_mib=1)
    result = ws.judge(c_program("char b[65536]; for (long n; (n = read(0, b, sizeof b)) > 0;) write(1, b, n);"))
    assert result["verdict"] == "AC"


def test_each_test_shows_its_own_time_and_memory(ws):
    ws.problem({"1": ("100 0\n", "100\n"), "2": ("0 0\n", "0\n")}, time_limit_ms=PATIENT)
    source = c_sum(before="if (a) touch(map(a * MIB, 0), a * MIB), burn(300);", prelude=HELPERS)
    heavy, light = ws.judge(source, "--jobs", 1)["tests"]
    assert heavy["memory_kib"] == pytest.approx(100 * 1024 + light["memory_kib"], rel=0.05)
    assert light["memory_kib"] < 8 * 1024 and light["time_ms"] < 200 < heavy["time_ms"]


def test_an_empty_cpp_program_is_small_whatever_the_grader_holds(ws):
    ws.problem({"1": ("", "1234567\n" * (4 << 20))})
    assert 0 < ws.judge("#include <iostream>\nint main() {}", name="a.cpp")["memory_kib"] < 8 * 1024


def test_the_stack_grows_to_the_memory_limit_and_threads_still_start(ws):
    test = only_test(
        ws,
        "descend(100 * 1024); for (int i = 0; i < 64; ++i) "
        "if (pthread_create(threads + i, 0, sleeper, 0)) return 1;",
    )
    assert test["verdict"] == "AC" and test["memory_kib"] > 95 * 1024


def test_a_hard_limit_on_the_stack_is_mentioned(ws):
    ws.problem()
    finished = ws.run(ws.write("a.c", c_sum()), prefix=["prlimit", f"--stack={8 << 20}"])
    assert finished.status == 0 and "stack is limited to 8 MiB" in finished.err


def test_too_many_threads(ws):
    test = only_test(ws, "for (int i = 0; i < 1100; ++i) pthread_create(threads + i, 0, sleeper, 0); sleep(30);")
    assert test["verdict"] == "RE" and "1024 threads" in test["message"]


@pytest.mark.parametrize(
    "code, words",
    [
        ("fill(1, 200);", "output limit of 1 MiB"),
        ("signal(SIGXFSZ, SIG_IGN); fill(1, 200); sleep(30);", "output limit of 1 MiB"),
        ('fill(creat("f", 0600), 200);', "output limit of 1 MiB"),
        ('for (char n[] = "a"; *n < 122; ++*n) fill(creat(n, 0600), 1); sleep(30);', "scratch folder"),
        ('for (int i = 0; i < 30; ++i) fill(creat("f", 0600), 1), unlink("f"); sleep(30);', "scratch folder"),
        ('char n[16]; for (int i = 0; i < 11000; ++i) sprintf(n, "%d", i), close(creat(n, 0600)); sleep(30);', "files"),
    ],
    ids=["stdout", "ignores-the-signal", "one-file", "many-files", "deleted-files", "empty-files"],
)
def test_writing_too_much_is_ole(ws, code, words):
    test = only_test(ws, code, output_limit_mib=1)
    assert test["verdict"] == "OLE" and words in test["message"] and test["wall_ms"] < 25000


@pytest.mark.parametrize(
    "code, words",
    [
        ("*(volatile int*)0 = 1;", "SIGSEGV (segmentation fault"),
        ("abort();", "SIGABRT (aborted"),
        ("raise(SIGFPE);", "division by zero"),
        ("raise(SIGKILL);", "SIGKILL"),
        ("return 9;", "exited with status 9"),
        ("return 139;", "exited with status 139"),
    ],
)
def test_the_right_answer_and_then_a_crash_is_re(ws, code, words):
    test = only_test(ws, after=code)
    assert test["verdict"] == "RE" and words in test["message"]


def test_a_solution_cannot_have_a_core_file(ws):
    code = "struct rlimit core; getrlimit(RLIMIT_CORE, &core); if (core.rlim_max > 1) return 1;"
    assert only_test(ws, code)["verdict"] == "AC"


def test_megabytes_of_standard_error_and_unread_input(ws):
    ws.problem({"1": ("1 2\n" + "unread\n" * 500000, "3\n")}, time_limit_ms=PATIENT, output_limit_mib=1)
    noise = 'fputs("first", stderr); for (int i = 0; i < 8000; ++i) fprintf(stderr, "%999d", i); fputs("last", stderr);'
    (test,) = ws.judge(c_sum(before=noise))["tests"]
    assert test["verdict"] == "AC" and len(test["stderr"]) < 20000
    assert test["stderr"].startswith("first") and test["stderr"].endswith("last")


@pytest.mark.parametrize(
    "source, limit_ms, words",
    [
        (STALLS_THE_COMPILER, 200, "time limit of 200 ms"),
        ('asm(".data; .fill 300, 1, 1; .skip 300000000, 1"); int main() {}', 60000, "limit of 256 MiB"),
        (f'asm(".rept 40000; .warning \\"{"w" * 1000}\\"; .endr"); int main() {{}}', 60000, "16 MiB of messages"),
    ],
    ids=["stalls", "huge-binary", "endless-messages"],
)
def test_a_source_that_overwhelms_the_compiler_is_ce(cold, source, limit_ms, words):
    cold.config["languages"] = {"c": {"compile_time_limit_ms": limit_ms}}
    cold.problem()
    result = cold.judge(source)
    assert result["verdict"] == "CE" and words in result["message"] and len(result["message"]) < 40000
    assert processes_of(cold) == {}


@pytest.mark.parametrize("name, words", [("pipe.h", "not a regular file"), ("{root}/pipe.h", "compiler sees only")])
def test_a_source_that_includes_a_fifo_is_ce(ws, name, words):
    ws.problem()
    os.mkfifo(ws.root / "pipe.h")
    result = ws.judge(f'#include "{name.format(root=ws.root)}"\n' + c_sum())
    assert result["verdict"] == "CE" and words in result["message"]


@pytest.mark.parametrize("role", ["generator", "validator", "reference"])
@pytest.mark.parametrize(
    "code, words", [(SPIN, "time limit"), ("sleep(30);", "idle"), ("return 4;", "")], ids=["loops", "hangs", "fails"]
)
def test_a_program_of_the_problem_that_hangs_or_fails_is_named(ws, role, code, words):
    programs = {
        "generator": c_program('puts("1 2");'),
        "validator": c_program(""),
        "reference": c_sum(),
        role: c_program(code),
    }
    files = {name: ws.write(f"{name}.c", text) for name, text in programs.items()}
    ws.problem(
        {},
        validator=files["validator"],
        reference=files["reference"],
        time_limit_ms=100,
        tool_time_limit_ms=200,
        generate=[{"name": "g", "generator": files["generator"]}],
    )
    finished = ws.run(ws.write("a.c", c_sum()))
    assert (finished.status, finished.json["results"]) == (2, [])
    assert f"{role}.c" in finished.err and words in finished.err


def test_a_generator_that_starts_too_many_processes_is_stopped(cold):
    flood = c_program("for (int i = 0; i < 300 && fork() > 0; ++i) {} sleep(30);")
    cold.problem(
        {}, reference=cold.write("a.c", c_sum()), generate=[{"name": "g", "generator": cold.write("g.c", flood)}]
    )
    finished = cold.run("a.c")
    assert finished.status == 2 and "256 processes" in finished.err and processes_of(cold) == {}


@pytest.mark.parametrize("budget_mib, most_at_once", [(100, 1), (250, 2)])
def test_parallel_runs_fit_the_memory_budget(ws, budget_mib, most_at_once):
    ws.problem({str(i): (f"{i} 0\n", f"{i}\n") for i in range(6)}, memory_limit_mib=100, output_limit_mib=1)
    stamp = 'clock_gettime(CLOCK_MONOTONIC, &t); fprintf(stderr, "%ld.%09ld ", t.tv_sec, t.tv_nsec);'
    source = c_sum(before=f"struct timespec t; {stamp} usleep(300000); {stamp}", prelude=HELPERS)
    result = ws.judge(source, "--jobs", 6, env={"GRADER_MEMORY_MIB": str(budget_mib)})
    spans = [tuple(map(float, test["stderr"].split())) for test in result["tests"]]
    assert set(verdicts(result).values()) == {"AC"}
    assert max(sum(start <= moment < end for start, end in spans) for moment, _ in spans) == most_at_once


def test_a_limit_from_the_command_line_wins(ws):
    ws.problem(ONE_TEST, time_limit_ms=PATIENT)
    source = c_sum(before="touch(map(32 * MIB, 0), 32 * MIB);", prelude=HELPERS)
    assert first_failure(ws.judge(source, "--memory-limit-mib", 16))["verdict"] == "MLE"
