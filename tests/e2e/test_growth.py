"""`grader growth`, and the slow inputs that `stress` draws from a spec."""
import pytest

from harness import SPIN, c_program

ARRAY = "n:1..2e5; a[n]:1..1e18"
READ = 'int n; scanf("%d", &n); long* a = malloc(8L * n); for (int i = 0; i < n; ++i) scanf("%ld", a + i);'
IS_SORTED = "int sorted = n > 9; for (int i = 1; i < n; ++i) sorted &= a[i - 1] <= a[i];"


def burning(microseconds, before=READ):
    """Takes this much CPU time, however busy the machine is."""
    return c_program(
        f"alarm(30); {before} double goal = clock() + ({microseconds}); "
        "while (clock() < goal) for (volatile int i = 0; i < 9999; ++i) {}",
        "#include <time.h>",
    )


def growth(ws, source, *arguments, name="a.c"):
    return ws.grader("growth", ws.write(name, source), "--json", "-", *arguments)


def test_each_pattern_is_run_up_to_the_largest_size(ws):
    """How well times are predicted is measured by bench/growth.py."""
    finished = growth(ws, c_program(READ), "--spec", "n:1..2000; a[n]:1..1000", "--time-limit-ms", 1000, "--time", 600)
    result = finished.result
    assert finished.status == 0 and (result["size"], result["max_size"]) == ("n", 2000)
    assert {"random", "sorted", "reversed", "all equal"} < {curve["manner"] for curve in result["manners"]}
    for curve in result["manners"]:
        sizes = [point["size"] for point in curve["points"]]
        assert curve["measured"] and len(sizes) >= 5 and sizes == sorted(set(sizes)) and sizes[-1] == 2000
    assert " at n = 2,000; " in finished.err and "limit 1 s |---" in finished.err


def test_memory_is_followed_and_a_crash_names_its_size(ws):
    hungry = "volatile char* m = malloc(n * 8192L); for (long i = 0; i < n * 8192L; i += 4096) m[i] = 1;"
    source = c_program(READ + IS_SORTED + hungry + "if (n > 500 && sorted && a[0] < a[n - 1]) abort();")
    finished = growth(ws, source, "--spec", "n:1..2000; a[n]:1..1000", "--time", 20)
    result = finished.result
    assert 0.8 < result["memory_exponent"] < 1.2 and 15e3 < result["predicted_memory_kib"] < 22e3
    (stopped,) = [curve["stopped"] for curve in result["manners"] if curve["manner"] == "sorted"]
    assert stopped["verdict"] == "RE" and stopped["size"] > 500 and "(sorted): " in finished.err


def test_a_generator_grows_as_far_as_the_tests_that_use_it(ws):
    ws.write("gen.c", c_program('printf("%s %s\\n", argv[2], argv[3]);'))
    ws.write("a.c", burning("kind == 'h' ? n * 20.0 : 0", 'int n; char kind; scanf("%d %c", &n, &kind);'))
    ws.problem(
        {},
        reference="a.c",
        generate=[{"name": "large", "generator": "gen.c", "args": ["{seed}", "5000", "easy"]}],
        stress=[{"generator": "gen.c", "args": ["{seed}", "{1..50}", "{easy|hard}"]}],
    )
    result = ws.grader("growth", "--json", "-").result
    assert (result["manner"], result["max_size"], result["measured"]) == ("gen.c {seed} n hard", 5000, True)
    result = ws.grader("growth", "--json", "-", "--generator", "gen.c 1 {1..900} {hard|easy}").result
    assert (result["manner"], result["max_size"], len(result["manners"])) == ("gen.c 1 n hard", 900, 2)


@pytest.mark.parametrize(
    "source, arguments, status, words",
    [
        ("int main( {", ["--spec", ARRAY], 1, "does not compile"),
        (c_program("return 3;"), ["--spec", ARRAY], 1, "RE already at n = 1"),
        (c_program(""), [], 2, "needs a spec or a generator"),
        (c_program(""), ["--spec", '"go"'], 2, "no size that can grow"),
        (c_program(""), ["--generator", "a.c {seed}"], 2, "no range"),
        (c_program("abort();"), ["--generator", "a.c {1..99}"], 2, "the generator was ended by SIGABRT"),
    ],
)
def test_what_cannot_be_measured_says_why(ws, source, arguments, status, words):
    finished = growth(ws, source, *arguments)
    assert (finished.status, finished.json["ok"]) == (status, False) and words in finished.err


def test_a_name_stays_text(ws):
    finished = growth(ws, c_program(""), "--spec", "n:1..99", "--html", "a.html", name="<i>\x1b[2J.c")
    assert finished.status == 0 and "\x1b" not in finished.err and "<i>" not in (ws.root / "a.html").read_text()


COLLIDES = """#include <cstdio>
#include <cstdlib>
#include <unordered_set>
int main() {
    std::unordered_set<long> seen;
    long value;
    for (scanf("%ld", &value); scanf("%ld", &value) == 1;) {
        seen.insert(value);
        if (seen.bucket_size(seen.bucket(value)) > 300) abort();
    }
}
"""
IS_PATH = 'int n, u, v, path = 1; scanf("%d", &n); while (scanf("%d %d", &u, &v) == 2) path &= v == u + 1;'
IS_THUE_MORSE = "int i = 0, c; while ((c = getchar()) == 'a' + __builtin_parity(i)) ++i;"


@pytest.mark.parametrize(
    "spec, name, source, verdict",
    [
        (ARRAY, "a.c", c_program(READ + IS_SORTED + f"if (sorted && n == 200000) {{ {SPIN} }}"), "TLE"),
        ("n:1..5000; a[n]:1..1e9", "a.cpp", COLLIDES, "RE"),
        ("n:2..5000; tree n", "a.c", c_program(IS_PATH + "if (path && n == 5000) abort();"), "RE"),
        ("s:[a-z]{1..5000}", "a.c", c_program(IS_THUE_MORSE + "if (i == 5000) abort();"), "RE"),
    ],
)
def test_slowest_tries_the_shapes_that_hurt(ws, spec, name, source, verdict):
    arguments = ["--spec", spec, "--slowest", "--cases", 12, "--time-limit-ms", 500, "--json", "-"]
    finished = ws.grader("stress", ws.write(name, source), *arguments)
    assert finished.json["failure"]["verdict"] == verdict and "the shape of the input" in finished.err


def test_an_ordinary_search_tries_them_too(ws):
    arguments = ["--spec", "n:1..5000; a[n]:1..1e9", "--cases", 400, "--shrink-time", 0.1, "--json", "-"]
    ws.write("ref.c", c_program('puts("0");'))
    source = COLLIDES.replace("long value;", 'long value; puts("0");')
    finished = ws.grader("stress", ws.write("a.cpp", source), "--reference", "ref.c", *arguments)
    assert finished.json["failure"]["verdict"] == "RE"
