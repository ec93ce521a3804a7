"""`grader verify`: a sound problem, and one deliberate fault for each kind of finding."""
import pytest

from harness import SPIN, c_program, c_sum

VALIDATOR = """#include <grader/validate.hpp>
int main(int argc, char** argv) {
    grader::Validator in(argc, argv);
    in.integer("A", 0, in.option("--max", 1000));
    in.space();
    in.integer("B", 0, 0);
    in.newline();
}
"""
TESTS = {"small-low": ("0 0\n", "0\n"), "small-high": ("9 0\n", "9\n"), "large": ("1000 0\n", "1000\n")}


def busy_for(seconds):
    return c_sum(before=f"if (a > 9) while (clock() < {seconds} * CLOCKS_PER_SEC) {{}}", prelude="#include <time.h>")


def lay_out(ws, files=None, **changes):
    ws.write("checkers/p/validator.cpp", VALIDATOR)
    ws.write("solutions/p/sum.c", c_sum())
    ws.write("solutions/p/other.c", c_sum("a % 10"))
    ws.write("generators/p/gen.c", c_program('puts("500 0");'))
    ws.problem(
        TESTS,
        **{
            "time_limit_ms": 400,
            "validator": "checkers/p/validator.cpp",
            "reference": "solutions/p/sum.c",
            "generate": [{"name": "made", "generator": "generators/p/gen.c"}],
            "subtasks": [
                {"name": "small", "points": 40, "tests": ["small-*"], "validator_args": ["--max", "9"]},
                {"name": "full", "points": 60, "tests": ["*"]},
            ],
            "solutions": ["solutions/p/sum.c", {"file": "solutions/p/other.c", "expect": {"full": "WA"}}],
            **changes,
        },
    )
    for name, content in (files or {}).items():
        ws.write(name, content)


def checker(body):
    return {"files": {"checkers/p/check.c": c_program(body)}, "checker": {"file": "checkers/p/check.c"}}


TOO_SLOW = {"solutions": ["solutions/p/sum.c", {"file": "solutions/p/other.c", "expect": {"full": "TLE"}}]}


def test_a_sound_problem_passes_strictly_and_shows_its_margins(ws):
    lay_out(ws, {"solutions/p/other.c": c_sum(before=f"if (a > 9) {{ {SPIN} }}")}, **TOO_SLOW)
    finished = ws.grader("verify", "--strict", "--json", "-")
    note, no_sample = finished.json["findings"]
    assert no_sample["kind"] == "no-sample"
    assert (finished.status, finished.json["ok"], note["level"], note["problem"]) == (0, True, "note", "p")
    assert "slowest AC: " in finished.err and "fastest expected TLE: " in finished.err and "suggested" in note["advice"]
    small, full = note["detail"].splitlines()[2:]
    assert small.startswith("subtask small: AC within ") and small.endswith("no expected TLE")
    assert full.startswith("subtask full: AC within ") and full.endswith("expected TLE from over 200%")


@pytest.mark.parametrize(
    "kind, level, words, fault",
    [
        ("invalid-input", "error", "large is not valid", {"files": {"testdata/p/large.in": "1001 0\n"}}),
        ("invalid-input", "error", "for subtask small", {"files": {"testdata/p/small-x.in": "10 0\n"}}),
        ("wrong-answer-file", "error", "contradicts", {"files": {"testdata/p/large.out": "7\n"}}),
        ("missed-expectation", "error", "other.c is AC", {"files": {"solutions/p/other.c": c_sum()}}),
        (
            "nondeterministic-generator",
            "error",
            "not deterministic",
            {
                "files": {
                    "generators/p/gen.c": c_program('printf("%ld 0\\n", 10 + time(0) % 900);', "#include <time.h>")
                }
            },
        ),
        (
            "sanitizer",
            "error",
            "signed integer overflow",
            {"files": {"solutions/p/sum.c": c_sum(before="volatile int big = a; big *= 1 << 30;")}},
        ),
        ("lenient-checker", "error", "accepts empty output", checker("")),
        ("lenient-checker", "error", "accepts garbled output", checker('return fgetc(fopen(argv[2], "r")) == EOF;')),
        ("strict-checker", "error", "rejects the answer", checker("return 1;")),
        ("duplicate-test", "warning", "same input", {"files": {"testdata/p/twin.in": "500 0\n"}}),
        ("unused-file", "warning", "forgotten.c", {"files": {"solutions/p/forgotten.c": c_sum()}}),
        ("unclean-file", "warning", "CRLF", {"files": {"testdata/p/large.in": "1000 0\r\n"}}),
        (
            "unreached-bound",
            "warning",
            "subtask small reaches the upper bound of A (9)",
            {"files": {"testdata/p/small-high.in": "8 0\n", "testdata/p/small-high.out": "8\n"}},
        ),
        ("missing-from-subtask", "warning", "fits the earlier subtask small", {"files": {"testdata/p/x.in": "5 0\n"}}),
        ("tight-limit", "warning", "close to the time limit", {"files": {"solutions/p/sum.c": busy_for(0.3)}}),
        ("loose-limit", "warning", "should be too slow", {"files": {"solutions/p/other.c": busy_for(0.5)}, **TOO_SLOW}),
    ],
)
def test_each_fault_is_found(ws, kind, level, words, fault):
    lay_out(ws, **fault)
    strict = kind == "duplicate-test"
    finished = ws.grader("verify", "--json", "-", *["--strict"] * strict)
    findings = finished.json["findings"]
    assert any(
        (found["kind"], found["level"]) == (kind, level) and words in found["message"] and found["advice"]
        for found in findings
    ), finished
    assert finished.status == (1 if level == "error" or strict else 0)
    ranks = [["error", "warning", "note"].index(found["level"]) for found in findings]
    assert ranks == sorted(ranks) and (level == "error" or ranks.count(1) == 1)


def test_a_program_that_crashes_makes_the_problem_broken(ws):
    lay_out(ws, {"generators/p/gen.c": c_program("abort();")})
    finished = ws.grader("verify")
    assert finished.status == 2 and "the generator was ended by SIGABRT" in finished.out


def findings_of(ws, kind):
    finished = ws.grader("verify", "--strict", "--json", "-")
    findings = finished.json["findings"]
    assert finished.status == any(found["level"] != "note" for found in findings), finished
    return [(found["level"], found["message"]) for found in findings if found["kind"] == kind]


def subtask(name, points, *tests, **more):
    return {"name": name, "points": points, "tests": tests, **more}


@pytest.mark.parametrize(
    "compared, level",
    [("[:1]", "warning"), ("[-1:]", "warning"), ("[:3]", "note"), ("[:]", None)],
)
def test_a_checker_that_ignores_part_of_the_output(ws, compared, level):
    tokens = f"open(name, 'rb').read().split(){compared}"
    ws.write("check.py", f"import sys\na, b = ({tokens} for name in sys.argv[2:4])\nprint(int(a == b))")
    ws.problem({"1": ("2\n", "2\n1 2\n")}, checker={"file": "check.py", "protocol": "cms"})
    assert [found[0] for found in findings_of(ws, "lenient-checker")] == ([level] if level else [])


SMALL = subtask("small", 40, "small-*", validator_args=["--max", "9"])


@pytest.mark.parametrize(
    "later, is_found",
    [
        ([subtask("full", 60, "large", "made")], True),
        ([subtask("full", 60, "large", "made", validator_args=["--max", "1000"])], True),
        ([subtask("full", 60, "large", "made", requires=["small"])], False),
        ([subtask("full", 60, "large", "made", scoring="sum")], False),
        ([subtask("unstated", 30, "made"), subtask("full", 30, "*")], False),
    ],
)
def test_tests_that_are_missing_from_a_later_subtask(ws, later, is_found):
    lay_out(ws, subtasks=[SMALL, *later], solutions=["solutions/p/sum.c"])
    expected = [("warning", "test small-high fits the later subtask full but is not in it")]
    assert findings_of(ws, "missing-from-subtask") == expected * is_found


@pytest.mark.parametrize("expect, is_found", [("TLE", True), (["TLE", "WA"], False)])
def test_a_wrong_answer_behind_an_expected_timeout(ws, expect, is_found):
    slow = {"file": ws.write("slow.c", c_sum("0", before=f"if (a == 1) {{ {SPIN} }}")), "expect": expect}
    ws.problem(time_limit_ms=200, solutions=[slow])
    expected = [("warning", "slow.c should only be too slow, but is also WA on test 2")]
    assert findings_of(ws, "hidden-wrong-answer") == expected * is_found


def test_a_hollow_problem_has_warnings_for_weaknesses_and_notes_for_choices(ws):
    tests = {f"t{i}": (f"{i}\n", "NO\n") for i in range(3)}
    ws.problem(tests, subtasks=[subtask("a", 30, "t*"), subtask("b", 30, "t*"), subtask("c", 30, "t1")])
    findings = ws.grader("verify", "--json", "-").json["findings"]
    assert {found["kind"]: found["level"] for found in findings} == {
        "constant-answer": "warning",
        "twin-subtasks": "warning",
        "indistinct-subtasks": "note",
        "no-validator": "note",
        "no-sample": "note",
        "points-total": "note",
    }


# Writes its overview as testlib.h does.
LIKE_TESTLIB = """long a, max = argc > 1 && !strcmp(argv[1], "--max") ? atol(argv[2]) : 2000; scanf("%ld", &a);
if (a > max) return 1;
if (argc > 2 && !strcmp(argv[argc - 2], "--testOverviewLogFileName"))
    fprintf(fopen(argv[argc - 1], "w"), "\\"A\\":%s%s\\nfeature \\"odd\\":%s\\nfeature \\"hit\\":\\n",
            a == 0 ? " min-value-hit" : "", a == max ? " max-value-hit" : "", a % 2 ? " hit" : "");"""


def test_the_bounds_of_a_testlib_validator(ws):
    ws.write("testlib.h", "")
    lay_out(ws, validator=ws.write("val.c", c_program(LIKE_TESTLIB, '#include "testlib.h"')))
    assert [message for _, message in findings_of(ws, "unreached-bound")] == [
        "no test reaches the feature hit",
        "no test reaches the upper bound of A",
    ]
    ws.write("testdata/p/small-high.in", "7 0\n")
    assert ("warning", "no test of subtask small reaches the upper bound of A") in findings_of(ws, "unreached-bound")
    ws.write("val.c", c_program("", '#include "testlib.h"'))
    assert findings_of(ws, "not-checked") == [("note", "val.c does not say which bounds the tests reach")]
