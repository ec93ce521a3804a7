"""A class's programs are forked, share precompiled headers and are sharded. None of that may change a mark."""
import shutil

import pytest

from classes import RIGHT, WRONG, by_student, grade, pages, write_all, zipped
from harness import verdicts
from machines import cache_entries, processes_of

TESTS = {str(number): (f"{number} 1\n", f"{number + 1}\n") for number in range(1, 5)}
READ = "a, b = map(int, input().split())\n"
IS_FORKED = "import sys\nis_forked = '_socket' in sys.modules\n"
EXTENSIONS = ["py", pytest.param("pypy", marks=pytest.mark.skipif(not shutil.which("pypy3"), reason="no PyPy"))]
PROGRAMS = {
    "right": RIGHT,
    "wrong_once": READ + "print(a + b + (a == 2))",
    "syntax": "print(",
    "warns": "1 is 1\n" + RIGHT,
    "not_text": RIGHT + "\0",
    "counts_runs": READ + "import math\nmath.runs = getattr(math, 'runs', 0) + 1\nprint(a + b + math.runs - 1)",
    "needs_last_run": READ + "import os\nprint(a + b if a == 1 or os.listdir() else 0)\nopen('mark', 'w')",
    "status_of_float": RIGHT + "exit(0.0)",
    "raises": RIGHT + "1 / 0",
    "closes_output": RIGHT + "import os\nos.close(1)",
    "skips_flush": RIGHT + "import os\nos._exit(0)",
    "unflushed_file": READ + "out = open(1, 'w')\ndef f(): pass\nout.write(str(a + b))",
    "finalizer": RIGHT + "word = 'bye'\nclass C:\n    def __del__(self): print(word)\nc = C()",
    "late_thread": RIGHT + "import threading\nthreading.Timer(0.01, print, [0]).start()",
    "at_exit": RIGHT + "import atexit\natexit.register(print, 0)",
    "missing_import": "import importlib\ndataclasses = 0\nimportlib.machinery\n" + RIGHT,
    "own_names": "assert {name for name in dir() if name[0] != '_'} == set() and __doc__ is None\n" + RIGHT,
    "by_path": "print(sum(map(int, open('/dev/stdin').read().split())))",
}
FOR_PYPY = ["syntax", "counts_runs", "raises", "unflushed_file", "at_exit"]


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_verdicts_are_those_of_ordinary_starts(ws, extension):
    ws.problem({name: TESTS[name] for name in "12"}, time_limit_ms=4000)
    programs = PROGRAMS if extension == "py" else {name: PROGRAMS[name] for name in FOR_PYPY}
    files = {f"{name}/p.{extension}": source for name, source in programs.items()}
    in_class = by_student(grade(ws, write_all(ws, "class", files), "--all"))
    alone = ws.run(*(f"class/{file}" for file in files), "--problem", "p", "--all").json["results"]
    assert {name: verdicts(in_class[name, "p"]) for name in programs} == dict(zip(programs, map(verdicts, alone)))
    assert {"AC", "WA", "RE", "CE"} == {result["verdict"] for result in alone}


def test_limits_hold_for_each_forked_test(ws):
    ws.problem(TESTS, time_limit_ms=300, memory_limit_mib=48, output_limit_mib=1)
    faults = {
        "TLE": "import time\nwhile a == 4 and time.process_time() < 20: pass",
        "MLE": "x = b'x' * (50 << 20 if a == 4 else 1)",
        "OLE": "print(end=' ' * (2 << 20 if a == 4 else 0))",
    }
    write_all(ws, "class", {f"{name}/p.py": f"{READ}{fault}\nprint(a + b)" for name, fault in faults.items()})
    results = by_student(grade(ws, "class"))
    for name in faults:
        assert list(verdicts(results[name, "p"]).values()) == ["AC", "AC", "AC", name]


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_only_a_fork_that_passes_far_inside_its_limits_counts(cold, extension):
    cold.problem({name: TESTS[name] for name in "12"}, time_limit_ms=4000)
    tell = "print('forked' if is_forked else 'started', file=sys.stderr)\n"
    programs = {
        "quick": RIGHT,
        "fails_if_forked": READ + "print(a + b + is_forked)",
        "slow": RIGHT + "import time\nwhile time.process_time() < 0.15: pass",
    }
    write_all(cold, "class", {f"{name}/p.{extension}": IS_FORKED + tell + text for name, text in programs.items()})
    for is_cached in [False, True]:
        results = by_student(grade(cold, "class"))
        for name in programs:
            seen = {(test["verdict"], test["stderr"], test["cached"]) for test in results[name, "p"]["tests"]}
            assert seen == {("AC", "forked\n" if name == "quick" else "started\n", is_cached)}, name
    assert processes_of(cold) == {}
    cold.problem({}, solutions=[f"class/quick/p.{extension}"], time_limit_ms=4000)
    assert {test["stderr"] for test in cold.run().result["tests"]} == {"started\n"}
    # The interpreter alone fills more than half of this.
    cold.problem({}, time_limit_ms=4000, memory_limit_mib=16 if extension == "py" else 90)
    assert {test["stderr"] for test in by_student(grade(cold, "class"))["quick", "p"]["tests"]} == {"started\n"}


def test_a_shared_list_of_headers_changes_nothing_that_compiles(cold):
    cold.problem(TESTS)
    start = "#include <cstdio>\n#include <vector>\n"
    main = 'int main() { long a, b; scanf("%%ld %%ld", &a, &b); %s; printf("%%ld", a + b); }'
    write_all(cold, "first", {f"s{i}/p.cpp": start + main % i for i in range(4)})
    assert {result["verdict"] for result in by_student(grade(cold, "first")).values()} == {"AC"}
    assert len([blob for blob in cache_entries(cold, "blob") if blob.stat().st_size > 4 << 20]) == 1
    sources = {
        "shares": start + main % 'b += __builtin_strcmp(__builtin_FILE(), __FILE__) + __LINE__ - 3',
        "adds": start + "#include <list>\n" + main % "std::list<int> l",
        "lacks": start + main % "std::list<int> l",
        "shorter": "#include <cstdio>\n" + main % "std::vector<int> v",
    }
    write_all(cold, "second", {f"{name}/p.cpp": source for name, source in sources.items()})
    results = by_student(grade(cold, "second"))
    assert [results[name, "p"]["verdict"] for name in sources] == ["AC", "AC", "CE", "CE"]


def test_a_function_task_from_a_zip_is_cached(ws):
    ws.write("main.py", "import solution\nprint(solution.add(*map(int, input().split())))")
    ws.problem(TESTS, stubs={"python": "main.py"})
    ws.write("class.zip", zipped({"kim/p.py": "def add(a, b):\n    return a + b"}))
    _, again = (grade(ws, "class.zip").result for _ in range(2))
    assert (again["verdict"], again["cached"]) == ("AC", True)


def test_merge_writes_the_gradebook_and_pages_of_a_whole_run(ws):
    ws.problem(TESTS, hidden=["4"])
    write_all(ws, "class", {f"s{i}/p.py": [RIGHT, WRONG, "print("][i] + f"# mine {i}" for i in range(3)})
    ws.write("roster.csv", "Name;Room\n" + "".join(f"s{i};{i}\n" for i in range(4)))
    who = ["--submissions", "class", "--roster", "roster.csv"]

    def shards(*flags):
        for index in (1, 2):
            ws.grader("run", *who, *flags, "--shard", f"{index}/2", "--json", f"{index}.json")

    def merge():
        return ws.grader("merge", "1.json", "2.json", *who, "--csv", "merged.csv", "--feedback", "pages")

    # The class has not arrived yet, so the shards fail.
    (ws.root / "class").rename(ws.root / "later")
    (ws.root / "class").mkdir()
    shards("--all")
    assert "this run failed" in merge().err and not (ws.root / "merged.csv").exists()
    (ws.root / "later").rename(ws.root / "class")
    for flags, reason in [([], "need --all"), (["--all", "--test", "1"], "other students, sources, tests")]:
        shards(*flags)
        finished = merge()
        assert finished.status == 2 and reason in finished.err and not (ws.root / "merged.csv").exists(), finished
    shards("--all")
    assert merge().status == 0
    merged = pages(ws)
    assert ws.grader("run", *who, "--csv", "whole.csv", "--feedback", "pages").status == 0
    assert (ws.root / "merged.csv").read_bytes() == (ws.root / "whole.csv").read_bytes()
    assert merged == pages(ws) and "# mine 1" in merged["s1.html"]
    ws.write("class/s1/p.py", RIGHT)
    assert "other students, sources" in merge().err
