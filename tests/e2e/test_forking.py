"""Stress forks its cases, and builds start from precompiled parts. Neither may change a result."""
import shutil

import pytest

from dialects import ONE_TEST, PATIENT
from harness import SPIN, c_program, c_sum
from machines import cache_entries, kernel_refusing, old_landlock, processes_of

# A forked case may read its server's entry in /proc, and not its own.
C_IS_FORKED = 'int is_forked(void) { return !fopen("/proc/self/status", "r"); }'
MISMATCH = "passed when it was started again"
PYPY = pytest.param("a.pypy", marks=pytest.mark.skipif(not shutil.which("pypy3"), reason="no PyPy"))


def stress(ws, source, *arguments, name="a.c", cases=60, spec="a:0..999 b:0..999", **options):
    flags = ["--spec", spec, "--reference", ws.write("r.c", c_sum()), "--cases", cases, "--json", "-"]
    return ws.grader("stress", ws.write(name, source), *flags, "--shrink-time", 0, *arguments, **options)


def test_cases_are_forked_but_a_failure_needs_an_ordinary_start(ws):
    source = c_sum("a + b + is_forked()", prelude=C_IS_FORKED)
    finished = stress(ws, source)
    assert finished.status == 0 and MISMATCH in finished.err
    ws.problem()
    assert ws.judge(source)["verdict"] == "AC"


@pytest.mark.parametrize("name", ["a.py", PYPY])
def test_python_is_forked_too(ws, name):
    source = "import sys\nprint(sum(map(int, input().split())) + ('_socket' in sys.modules))"
    finished = stress(ws, source, name=name)
    assert finished.status == 0 and MISMATCH in finished.err


@pytest.mark.parametrize(
    "name, source",
    [
        ("a.c", c_sum('a + b + runs++ + (!access("mark", 0) || !fopen("mark", "w"))', prelude="int runs;")),
        ("a.c", c_sum(prelude="int built; __attribute__((constructor)) void f() { if (built++) abort(); }")),
        ("a.c", c_sum(before='if (getenv("GRADER_FORK_SERVER") || argc != 1 || dup(0) != 3) abort();')),
        ("a.c", c_sum(after='if (scanf("%ld", &a) != EOF) abort();')),
        ("a.py", "import math, os\nassert not os.listdir()\nopen('f', 'w')\nmath.k = getattr(math, 'k', -1) + 1\n"
                 "print(sum(map(int, open(0).read().split())) + math.k)"),
        ("a.py", "import atexit\natexit.register(print, sum(map(int, input().split())))"),
        ("a.py", "out = open(1, 'w')\nout.write(str(sum(map(int, input().split()))))"),
        ("a.py", "import threading, time\n"
                 "threading.Thread(target=lambda: time.sleep(0.005) or print(sum(map(int, input().split())))).start()"),
        ("a.py", "import sys\nassert __name__ == '__main__' and len(sys.argv) == 1\n"
                 "print(sum(map(int, sys.stdin.buffer.read().split())))\nexit()"),
    ],
    ids=range(9),
)
def test_a_case_starts_and_ends_as_a_new_program_does(ws, name, source):
    finished = stress(ws, source, name=name, cases=30)
    assert finished.status == 0 and MISMATCH not in finished.err, finished


@pytest.mark.parametrize("seeding, distinct", [("", 60), ("random.seed(int(sys.argv[1]) % 20)", 20)])
def test_pythons_random_is_as_in_a_new_interpreter(ws, seeding, distinct):
    ws.write("g.py", f"import random, sys\n{seeding}\nprint(random.getrandbits(50), 1)")
    flags = ["--generator", "g.py", "--reference", "r.c", "--seed", 1, "--json", "-"]
    finished = ws.grader("stress", ws.write("r.c", c_sum()), *flags, "--cases", 300 if seeding else 60)
    assert finished.json["distinct"] == distinct


@pytest.mark.parametrize(
    "name, source",
    [
        ("a.c", c_sum("a + b + ((long)&a >> 13 & 1)")),
        ("a.py", "print(sum(map(int, input().split())) + (id(object()) >> 21 & 1))"),
    ],
    ids=["c", "python"],
)
def test_a_fault_that_depends_on_addresses_shows(ws, name, source):
    for seed in range(4):
        finished = stress(ws, source, "--jobs", 1, "--seed", seed, name=name, cases=100)
        assert finished.status == 1 or MISMATCH in finished.err


@pytest.mark.parametrize(
    "name, source",
    [
        ("g.c", c_program('srand((long)malloc(1)); printf("%d 1\\n", rand());')),
        ("g.py", "print(id(object()), 1)"),
    ],
    ids=["c", "python"],
)
def test_a_generator_that_seeds_from_an_address_varies(ws, name, source):
    flags = ["--generator", ws.write(name, source), "--reference", "r.c", "--cases", 30, "--json", "-"]
    assert ws.grader("stress", ws.write("r.c", c_sum()), *flags).json["distinct"] >= 28


@pytest.mark.parametrize(
    "bug, verdict",
    [
        (SPIN, "TLE"),
        ("sleep(20);", "TLE"),
        ("volatile char* p = malloc(1 << 27); for (int i = 0; i < 1 << 27; i += 4096) p[i] = 1;", "MLE"),
        ('for (int i = 0; i < 100; ++i) printf("%1000000s", "");', "OLE"),
    ],
)
def test_limits_hold_for_each_case(cold, bug, verdict):
    limits = ["--time-limit-ms", 100 if verdict == "TLE" else PATIENT, "--memory-limit-mib", 32]
    finished = stress(cold, c_sum(before=f"if (a > 500) {{ {bug} }}"), *limits, cases=500)
    assert finished.json["failure"]["verdict"] == verdict and MISMATCH not in finished.err
    assert processes_of(cold) == {}


ESCAPES = """
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/syscall.h>
int starts(long child) { if (child == 0) _exit(0); return child > 0; }
int escapes(void) {
    char server[64]; sprintf(server, "/proc/%d/mem", getpid() - 1);
    return starts(fork()) || starts(syscall(SYS_clone, CLONE_PARENT | SIGCHLD, 0, 0, 0, 0)) ||
           kill(getppid(), 0) == 0 || open(server, O_WRONLY) >= 0;
}"""


@pytest.mark.parametrize("abi", [None, 5])
def test_a_forked_solution_cannot_start_a_process(ws, tmp_path, abi):
    source = c_sum("a + b + escapes()", prelude=ESCAPES)
    finished = stress(ws, source, env=old_landlock(tmp_path, abi) if abi else None)
    assert finished.status == 0 and MISMATCH not in finished.err, finished


def test_a_solutions_earliest_code_runs_in_the_case_and_not_in_the_server(ws):
    early = 'int pid; void f() { pid = getpid(); } __attribute__((section(".preinit_array"))) void (*p)() = f;'
    finished = stress(ws, c_sum("a + b + (pid != getpid())", prelude=early))
    assert finished.status == 0 and MISMATCH not in finished.err


def test_a_program_that_cannot_be_forked_is_started_without_a_word(ws, tmp_path):
    ws.write("g.c", c_program('char line[99]; sprintf(line, "echo %s 1", argv[1]); return system(line);'))
    finished = stress(ws, c_sum(), "--generator", "g.c", spec="a:0..1e10 b:1..1")
    assert (finished.status, finished.json["distinct"]) == (0, 60) and "note" not in finished.err
    assert stress(ws, c_sum("a - b"), prefix=kernel_refusing(tmp_path, "prctl", first_argument=22)).status == 1


PREAMBLES = {
    "pragmas": '#pragma GCC optimize("O3,unroll-loops")\n#pragma GCC target("popcnt")\n#include <bits/stdc++.h>\n',
    "macro": "/* mine */\n#define NDEBUG\n#include<bits/stdc++.h> // all\n",
    "header": '#include <bits/stdc++.h>\nusing namespace std;\n#if 0\n#include "gone.h"\n#endif\n#include "my.h"\n',
}
BODY = """int main() {
    std::vector<long> v(2); std::cin >> v[0] >> v[1]; std::sort(v.begin(), v.end()); assert(v[0] >= 0);
    std::cout << v[0] + v[1] + __builtin_popcountl(v[0] >> 9); std::cerr << __LINE__;
}"""


@pytest.mark.parametrize("name", PREAMBLES)
def test_a_precompiled_preamble_gives_the_very_same_program(cold, name):
    if name == "pragmas" and "popcnt" not in open("/proc/cpuinfo").read():
        pytest.skip("this processor has no popcnt")
    cold.problem(ONE_TEST)
    cold.write("my.h", "#pragma once\ninline long twice(long x) { return 2 * x; }")

    def programs():
        return {blob.name for blob in cache_entries(cold, "blob") if blob.open("rb").read(4) == b"\x7fELF"}

    assert cold.judge(PREAMBLES[name] + BODY, name="a.cpp")["verdict"] == "AC"
    first = programs()
    headers = [blob for blob in cache_entries(cold, "blob") if blob.stat().st_size > 20 << 20]
    assert cold.judge(PREAMBLES[name] + BODY + "// edited", name="a.cpp")["verdict"] == "AC"
    assert len(first) == 1 and programs() == first and headers
