"""Kattis packages."""
import pytest

from harness import SPIN, c_program, c_sum, files_in, scores, verdicts

MODERN = "problem_format_version: 2025-09\n"
LIMIT = "limits: {time_limit: 0.2}\n"


def kattis(ws, settings, files, tests=("sample/1", "secret/1", "secret/2")):
    """A+B, where a test's input is its position, from 1, and 10."""
    ws.write("pack/problem.yaml", settings)
    for number, name in enumerate(tests, 1):
        ws.write(f"pack/data/{name}.in", f"{number} 10\n")
        ws.write(f"pack/data/{name}.ans", f"{number + 10}\n")
    for name, content in files.items():
        ws.write("pack/" + name, content)


def results(ws, status=0):
    finished = ws.run("--problem", "pack")
    assert finished.status == status, finished
    return {result["solution"].removeprefix("submissions/"): result for result in finished.json["results"]}


def test_a_legacy_package_with_an_inferred_limit(ws):
    kattis(
        ws,
        "name: Sum\nlimits:\n  memory: 32\n",
        {
            "input_validators/v.c": c_program("return 42;"),
            "input_validators/grammar.ctd": "EOF",
            "submissions/accepted/slow.c": c_sum(
                before="if (a == 1) while (clock() < 260000) {}", prelude="#include <time.h>"
            ),
            "submissions/accepted/split/main.c": c_sum("add(a, b)", prelude="long add(long, long);"),
            "submissions/accepted/split/add.c": "long add(long a, long b) { return a + b; }",
            "submissions/accepted/other.scala": "object Main",
            "submissions/wrong_answer/off.c": c_sum("a"),
            "submissions/run_time_error/late.c": c_sum("a", before="if (a == 3) abort();"),
        },
    )
    before = files_in(ws.root)
    judged = results(ws)
    assert {name: result["verdict"] for name, result in judged.items()} == {
        "accepted/other.scala": "SKIP",
        "accepted/slow.c": "AC",
        "accepted/split": "AC",
        "run_time_error/late.c": "WA",
        "wrong_answer/off.c": "WA",
    }
    assert judged["accepted/slow.c"]["time_limit_ms"] == 2000 and files_in(ws.root) == before
    shown = ws.grader("run", cwd="pack").out
    assert "no language is set up for scala" in shown and "grammar.ctd is not run" in shown
    ws.write("pack/submissions/run_time_error/late.c", c_sum("a"))
    assert not results(ws, 1)["run_time_error/late.c"]["as_expected"]


# By the specification of the default output validator: flags, answer, output, and whether that is accepted.
DEFAULT_VALIDATOR_CASES = [
    ("", b"Yes 10.0\n", b"  yes\n\n10.0", True),
    ("", b"a b c\n", b"a\tb\r\nc\f\v", True),
    ("", b"", b" \n", True),
    ("", b"", b"0\n", False),
    ("", b"1\n", b"", False),
    ("", b"1 2\n", b"1\n", False),
    ("", b"1 2\n", b"1 2 3\n", False),
    ("", b"1 2\n", b"12\n", False),
    ("", b"Yes 10.0\n", b"Yes 10", False),
    ("", b"7\n", b"+7\n", False),
    ("", "é\n".encode(), "É\n".encode(), False),
    ("case_sensitive", b"Yes 10.0\n", b"Yes\n10.0", True),
    ("case_sensitive", b"Yes 10.0\n", b"yes 10.0", False),
    ("space_change_sensitive", b"Yes 10.0\n", b"YES 10.0\n", True),
    ("space_change_sensitive", b"Yes 10.0\n", b"Yes  10.0\n", False),
    ("space_change_sensitive", b"Yes 10.0\n", b"Yes\t10.0\n", False),
    ("space_change_sensitive", b"Yes 10.0\n", b" Yes 10.0\n", False),
    ("space_change_sensitive", b"Yes 10.0\n", b"Yes 10.0", False),
    ("space_change_sensitive", b"Yes 10.0\n", b"Yes 10.0\n\n", False),
    ("space_change_sensitive float_tolerance 0.1", b"Yes 10.0\n", b"Yes 11\n", True),
    ("float_absolute_tolerance 0.1", b"Yes 10.0\n", b"Yes 10.5", False),
    ("float_absolute_tolerance 0.5", b"10.0\n", b"10.5\n", True),
    ("float_absolute_tolerance 0.5", b"10.0\n", b"9.4375\n", False),
    ("float_relative_tolerance 0.1", b"Yes 10.0\n", b"Yes 1.05e1", True),
    ("float_relative_tolerance 0.25", b"-8.0\n", b"-10\n", True),
    ("float_relative_tolerance 0.25", b"8.0\n", b"10.5\n", False),  # relative to the answer, not to the output
    ("float_relative_tolerance 0.25", b"0.0\n", b"0.001\n", False),
    ("float_tolerance 0.01", b"0.0 1000.0\n", b"0.005 1005\n", True),
    ("float_tolerance 0.01", b"0.0 1000.0\n", b"0.005 1011\n", False),
    ("float_absolute_tolerance 0.5 float_relative_tolerance 0.01", b"1.0 200.0\n", b"1.4 201.5\n", True),
    ("float_tolerance 1e-9", b"0.0625 -0.5\n", b"+6.25000E-2 -.5\n", True),
    ("float_tolerance 0.01", b"1.5\n", b"1.5x\n", False),
    ("float_tolerance 0.01", b"1.5\n", b"1,5\n", False),
    ("float_tolerance 0.01", b"1.5\n", b"nan\n", False),
    ("float_tolerance 0.01", b"none 1.5\n", b"NONE 1.5\n", True),
    ("float_tolerance 0.01 case_sensitive", b"none 1.5\n", b"NONE 1.5\n", False),
]
PRINTS_ITS_HEX_INPUT = c_program('unsigned c; while (scanf("%2x", &c) == 1) putchar(c);')


def test_the_default_validator_follows_its_specification(ws):
    files = {}
    for number, (flags, answer, output, _) in enumerate(DEFAULT_VALIDATOR_CASES):
        files[f"data/secret/{number}/testdata.yaml"] = f"output_validator_flags: {flags}"
        files[f"data/secret/{number}/1.in"] = output.hex()
        files[f"data/secret/{number}/1.ans"] = answer
    kattis(ws, LIMIT, files, ())
    judged = verdicts(ws.judge(PRINTS_ITS_HEX_INPUT, "--problem", "pack", "--all"))
    for number, case in enumerate(DEFAULT_VALIDATOR_CASES):
        assert judged[f"secret/{number}/1"] == ("AC" if case[-1] else "WA"), case


@pytest.mark.parametrize("flags, status", [("", 0), ("case_sensitive", 1), ("float_tolerance", 2), ("sloppy", 2)])
def test_the_default_validators_flags_in_problem_yaml(ws, flags, status):
    kattis(ws, f"validator_flags: {flags}\n{LIMIT}", {"data/secret/1.in": b"yes".hex(), "data/secret/1.ans": "Yes"}, ())
    assert ws.run("--problem", "pack", ws.write("a.c", PRINTS_ITS_HEX_INPUT)).status == status


GROUPED = ("sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2")
LEGACY_GROUPS = {
    "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample",
    "data/secret/testdata.yaml": "grader_flags: accept_if_any_accepted",
    "data/secret/a/testdata.yaml": "accept_score: 30\ngrader_flags: min",
    "data/secret/b/testdata.yaml": "accept_score: 35\ngrader_flags: sum always_accept",
}
MODERN_GROUPS = {
    "data/secret/a/test_group.yaml": "max_score: 30",
    "data/secret/b/test_group.yaml": "max_score: 70\nscore_aggregation: sum",
}


@pytest.mark.parametrize(
    "version, groups, by_failing_test",
    [
        ("", LEGACY_GROUPS, [100, 70, 65]),
        ("", {**LEGACY_GROUPS, "data/secret/b/testdata.yaml": "accept_score: 35\ngrader_flags: sum"}, [100, 70, 30]),
        (
            "",
            {
                **LEGACY_GROUPS,
                "data/secret/testdata.yaml": "grader_flags: always_accept\non_reject: break",
                "data/secret/b/testdata.yaml": "accept_score: 70\ngrader_flags: min",
            },
            [100, 0, 30],
        ),
        (MODERN, MODERN_GROUPS, [100, 70, 65]),
        (
            MODERN,
            {**MODERN_GROUPS, "data/secret/b/test_group.yaml": "max_score: 70\nrequire_pass: [sample, secret/a]"},
            [30, 0, 30],
        ),
    ],
)
def test_groups_and_score_aggregation(ws, version, groups, by_failing_test):
    kattis(ws, version + "type: scoring\n" + LIMIT, groups, GROUPED)
    judged = [ws.judge(c_sum(f"a == {failing} ? 0 : a + b"), "--problem", "pack") for failing in (1, 2, 5)]
    assert [(result["score"], result["max_score"]) for result in judged] == [(score, 100) for score in by_failing_test]


def test_scores_from_a_validator_with_its_own_build_script(ws):
    scorer = c_program(
        'char name[999]; sprintf(name, "%sscore.txt", argv[3]);\n'
        'if (argc > 4) fputs(argv[4], fopen(name, "w"));\nreturn 42;'
    )
    kattis(
        ws,
        MODERN + "type: scoring\n" + LIMIT,
        {
            **MODERN_GROUPS,
            "data/secret/b/1.yaml": "output_validator_args: ['10']",
            "output_validator/v.c": scorer,
            "output_validator/build": "#!/bin/sh\ncc v.c -o judge",
            "output_validator/run": 'exec "${0%/*}/judge" "$@"',
        },
        GROUPED,
    )
    assert scores(ws.judge(c_sum(), "--problem", "pack"))["b"] == ("PC", 45)


def test_submissions_yaml_included_code_constants_and_test_files(ws):
    kattis(
        ws,
        MODERN + LIMIT + "constants: {zero: 0}\n",
        {
            "include/python3/helper.py": "def add(a, b): return a + b + {{zero}}",
            "include/default/offset.txt": "{{zero}}",
            "data/secret/2.files/extra.txt": "here",
            "data/secret/2.yaml": "args: [extra.txt]",
            "submissions/accepted/app/start.py": "import helper\nprint(helper.add(*map(int, input().split())))",
            "submissions/accepted/app/zzz.py": "print('not the entry')",
            "submissions/accepted/files.c": c_sum(
                before='if (fgetc(fopen("offset.txt", "r")) != 48) abort();\n'
                'if ((a == 3) != (argc == 2 && fopen(argv[1], "r"))) abort();'
            ),
            "submissions/time_limit_exceeded/slow.c": c_sum(before=f"if (a == 3) {{ {SPIN} }}"),
            "submissions/submissions.yaml": "accepted/app: {entrypoint: start.py}\n"
            "'time_*/{slow,other}.c':\n  sample: {permitted: [AC]}\n  secret/2: {required: [TLE]}\n",
        },
    )
    assert [result["verdict"] for result in results(ws).values()] == ["AC", "AC", "TLE"]
    ws.write(
        "pack/submissions/submissions.yaml",
        "accepted/app: {entrypoint: start.py}\n'*/slow.c': {secret/1: {required: [TLE]}}",
    )
    assert [result["as_expected"] for result in results(ws, 1).values()] == [True, True, False]


TWO_PASSES = """import os, sys
feedback, output = sys.argv[3], int(input())
if not os.path.exists(feedback + "seen") or {endless}:
    open(feedback + "seen", "w").close()
    open(feedback + "nextpass.in", "w").write(f"{{output}} 1\\n")
    exit(42)
exit(42 if output == int(open(sys.argv[2]).read()) + 1 else 43)
"""


@pytest.mark.parametrize("kind", ["multi-pass", "[multi-pass, interactive]"])
@pytest.mark.parametrize(
    "expression, endless, verdict", [("a + b", False, "AC"), ("a + 10", False, "WA"), ("a", True, "JE")]
)
def test_multi_pass(ws, kind, expression, endless, verdict):
    ask = "import sys\nprint(open(sys.argv[1]).read(), flush=True)\n" if "interactive" in kind else ""
    kattis(
        ws,
        f"{MODERN}type: {kind}\nlimits: {{time_limit: 2}}",
        {"output_validator/v.py": ask + TWO_PASSES.format(endless=endless)},
    )
    assert ws.run("--problem", "pack", ws.write("a.c", c_sum(expression))).result["verdict"] == verdict


@pytest.mark.parametrize(
    "settings, files, words",
    [
        (MODERN + "type: submit-answer", {}, '"submit-answer" are not supported'),
        (MODERN, {"static_validator/v.py": ""}, "static validator is not supported"),
        ("type: scoring", {"data/secret/testdata.yaml": "grading: custom"}, "custom grader is not supported"),
        ("type: scoring\ngrading: {objective: min}", {}, 'objective "min" is not supported'),
        ("problem_format_version: 2099-01", {}, "is not supported"),
        ("validation: custom", {}, "needs one output validator"),
        ("limits: {memory: lots}", {}, "pack/problem.yaml:1:18: error"),
        ("a: [1\nb: 2", {}, "not valid YAML"),
        ("a: &a [*a]", {}, "nested too deeply"),
        ("", {"data/secret/9.in": "1 1"}, "9.ans: error: no such file"),
        ("", {}, "use --time-limit-ms"),
    ],
)
def test_what_is_not_supported_or_broken_is_refused_by_name(ws, settings, files, words):
    kattis(ws, settings, files)
    finished = ws.grader("run", "--problem", "pack", ws.write("a.c", c_sum()))
    assert finished.status == 2 and words in finished.err


def test_stress_and_verify_take_a_package(ws):
    kattis(
        ws,
        LIMIT,
        {
            "submissions/accepted/sum.c": c_sum(),
            "input_validators/v.c": c_program(
                'int a, b; return scanf("%d %d", &a, &b) == 2 && a >= 0 && b >= 0 ? 42 : 43;'
            ),
        },
    )
    assert ws.grader("verify", "--problem", "pack", "--strict").status == 0
    generator = ws.write("g.c", c_program('printf("%d 77\\n", atoi(argv[1]) % 1000);'))
    found = ws.grader(
        "stress", "--problem", "pack", ws.write("a.c", c_sum("a % 100 + b")), "--generator", generator, "--json", "-"
    )
    assert found.json["failure"]["input"] == "100 0\n"


@pytest.mark.parametrize(
    "settings, groups, score",
    [
        (
            "validation: custom score\n",
            {f"data/secret/{name}/testdata.yaml": "range: 0 50\ngrader_flags: min" for name in "ab"},
            74,
        ),
        (MODERN, {"data/secret/test_group.yaml": "max_score: unbounded\nscore_aggregation: min"}, 37),
        (MODERN, {"data/secret/test_group.yaml": "max_score: unbounded"}, 148),
    ],
)
def test_custom_scores_add_up_across_groups_and_may_be_unbounded(ws, settings, groups, score):
    scorer = "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write('37')\nexit(42)"
    kattis(ws, settings + "type: scoring\n" + LIMIT, {**groups, "output_validators/v.py": scorer}, GROUPED[1:])
    assert ws.judge(c_sum(), "--problem", "pack")["score"] == score


@pytest.mark.parametrize(
    "protocol, body", [("cms", 'puts("0.0");'), ("testlib", 'fputs("points 0", stderr); return 7;')]
)
def test_a_score_of_nothing_from_another_kind_of_checker_is_wrong(ws, protocol, body):
    kattis(ws, "languages: c cpp\n" + LIMIT, {})
    checker = f"{protocol}:{ws.write('check.c', c_program(body))}"
    assert ws.judge(c_sum(), "--problem", "pack", "--checker", checker)["verdict"] == "WA"


def test_only_the_runs_that_a_package_names_bound_its_time_limit(ws):
    slow = c_sum(before="if (a == 2) while (clock() < 600000) {}", prelude="#include <time.h>")
    kattis(
        ws,
        MODERN,
        {
            "submissions/accepted/quick.c": c_sum(),
            "submissions/accepted/slow.c": slow,
            "submissions/other/slow.c": slow,
            "submissions/submissions.yaml": "accepted/slow.c: {use_for_time_limit: false}\n"
            "other: {sample: {permitted: [AC]}}",
        },
    )
    assert results(ws)["accepted/quick.c"]["time_limit_ms"] == 1000


def test_stress_saves_into_a_group_and_never_passes_what_it_cannot_run(ws):
    kattis(
        ws,
        MODERN + "type: scoring\n" + LIMIT,
        {
            **MODERN_GROUPS,
            "submissions/accepted/sum.c": c_sum(),
            "submissions/accepted/copy.c": c_sum("b + a"),
            "submissions/accepted/x.scala": "",
        },
        GROUPED,
    )
    search = [
        "stress",
        "--problem",
        "pack",
        "--cases",
        5,
        "--generator",
        ws.write("g.c", c_program('printf("%s 1", argv[1]);')),
    ]
    listed = ws.grader(*search)
    assert listed.status == 0 and "x.scala is skipped" in listed.err
    assert ws.grader(*search, "pack/submissions/accepted/x.scala").status == 3
    assert ws.grader(*search, ws.write("a.c", c_sum("a")), "--save").status == 1
    assert (
        len(list((ws.root / "pack/data/secret/b").glob("stress-*"))) == 2
        and results(ws)["accepted/sum.c"]["score"] == 100
    )
