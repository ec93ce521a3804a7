"""`verify` reads the statement, and names what disagrees with the problem."""
import pytest

STATEMENT = """# Sum

Time limit: 2 seconds. Memory limit: 256 MB.

## Input

The first line has an integer $N$ ($1 \\le N \\le 100$). The second line has $N$ integers
$A_1, \\ldots, A_N$ ($0 \\le A_i \\le 10^4$).

## Output

Print their sum.

## Sample Input 1

```
2
5 7
```

## Sample Output 1

```
12
```
"""
TESTS = {"sample-1": ("2\n5 7\n", "12\n"), "large": ("3\n0 9000 1\n", "9001\n")}
SPEC = "n:1..100; a[n]:0..1e4"
VALIDATOR = """import sys
n = int(input())
if not 1 <= n <= {} or not all(0 <= int(a) <= 10000 for a in input().split()):
    sys.exit(f"found {{n}}")
"""


def mismatches(ws, *arguments):
    findings = ws.grader("verify", "--json", "-", *arguments).json["findings"]
    return [one["message"].removeprefix("the statement ") for one in findings if "statement" in one["kind"]]


@pytest.mark.parametrize("old, new, settings, wanted", [
    ("", "", {"spec": SPEC}, None),
    ("100", "200", {"spec": SPEC}, "says N <= 200, but the spec says 100"),
    ("0 \\le A", "-5 \\le A", {"spec": SPEC}, "says A >= -5, but the spec says 0"),
    ("100", "{{n.max}}", {"spec": "n:1..50; a[n]:0..1e4"}, None),
    ("10^4", "8000", {}, "says A <= 8000, but test large has 9000"),
    ("1 \\le N", "3 \\le N", {}, "says N >= 3, but test sample-1 has 2"),
    (" ($0 \\le A_i \\le 10^4$)", "", {"spec": SPEC}, None),
    ("", "", {"time_limit_ms": 1500}, "gives a time limit of 2 s, but it is 1.50 s"),
    ("", "", {"memory_limit_mib": 512}, "gives a memory limit of 256 MiB, but it is 512 MiB"),
    ("their sum.", "their sum, with an absolute or relative error of at most $10^{-6}$.", {},
     "allows an error of 1e-6, but the checker none"),
    ("5 7", "5 8", {}, 'has "5 8" on line 2 of sample input 1, but test sample-1 has "5 7"'),
    ("12", "13", {}, 'has "13" on line 1 of sample output 1, but the answer of test sample-1 has "12"'),
    ("12", "12.0", {"checker": "float:1e-6"}, None),
    ("Print", "{{sampels}} Print", {}, 'unknown placeholder {{sampels}}; did you mean "samples"?'),
])
def test_a_disagreement_is_named_with_both_values(ws, old, new, settings, wanted):
    ws.problem(TESTS, statement=ws.write("s.md", STATEMENT.replace(old, new)), **settings)
    assert [message.split("; \\")[0] for message in mismatches(ws)] == [wanted] * (wanted is not None)


@pytest.mark.parametrize("bound, wanted", [
    (100, []),
    (1000, ["says N <= 100, but the validator accepts 101"]),
    (50, ["says N <= 100, but the validator rejects that value"]),
])
def test_a_validator_is_tried_at_each_bound_and_beyond(ws, bound, wanted):
    ws.problem(TESTS, statement=ws.write("s.md", STATEMENT), validator=ws.write("v.py", VALIDATOR.format(bound)))
    assert mismatches(ws) == wanted


def test_an_input_without_the_value_says_nothing_of_its_bound(ws):
    ws.problem({"sample-1": ("2\n5 7\n", "12\n")},
               statement=ws.write("s.md", STATEMENT.replace("1 \\le N", "0 \\le N")),
               validator=ws.write("v.py", VALIDATOR.format(100).replace("1 <= n", "0 <= n")))
    assert mismatches(ws) == []


def test_a_sum_and_the_subtasks_are_compared_too(ws):
    text = """## Input
The first line has an integer $T$ ($1 \\le T \\le 10$), the number of test cases. Each test case is one line with an
integer $N$ ($1 \\le N \\le 1000$). The sum of $N$ over all test cases does not exceed $2000$.
## Subtasks
1. (30 points) $N \\le 10$
2. (70 points) No additional constraints.
"""
    subtasks = [{"name": "small", "points": 40, "where": "n <= 20"}, {"name": "all", "points": 70, "tests": ["*"]}]
    ws.problem({"sample-1": ("2\n5\n7\n", "1\n"), "b": ("1\n20\n", "2\n")}, statement=ws.write("s.md", text),
               spec="t:1..10; repeat t { n:1..1000 }; require sum(n) <= 3000", subtasks=subtasks)
    assert mismatches(ws) == ["says sum(N) <= 2000, but the spec says 3000",
                              "gives subtask small 30 points, but it has 40",
                              "says N <= 10 for subtask small, but test b has 20"]


LATEX = "The only line has an integer $n$ ($1 \\le n \\le %s$).\n"
POLYGON = """<problem short-name="p"><statements>
<statement language="english" path="statements/.pdf/english/problem.pdf" type="application/pdf"/>
<statement language="english" path="statements/english/problem.tex" type="application/x-tex"/></statements>
<judging><testset name="tests"><time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
<test-count>2</test-count><input-path-pattern>tests/%d</input-path-pattern>
<answer-path-pattern>tests/%d.a</answer-path-pattern>
<tests><test method="manual" sample="true"/><test method="manual"/></tests></testset></judging>
<assets><checker><source path="check.py" type="python.3"/></checker></assets></problem>"""


@pytest.mark.parametrize("files, test", [
    ({"problem.yaml": "constants: {most: 50}\nlimits: {time_limit: 1}\nproblem_format_version: 2025-09\n",
      "statement/problem.en.tex": "\\problemname{P}\n\\section*{Input}\n" + LATEX % "\\constant{most}",
      "data/sample/1.in": "5\n", "data/sample/1.ans": "1\n", "data/secret/2.in": "60\n", "data/secret/2.ans": "2\n"},
     "secret/2"),
    ({"problem.xml": POLYGON, "check.py": "", "statements/.pdf/english/problem.pdf": "%PDF",
      "statements/english/problem.tex": "\\InputFile\n" + LATEX % 50 + "\\OutputFile\nPrint it.\n",
      "tests/1": "5\n", "tests/1.a": "1\n", "tests/2": "60\n", "tests/2.a": "2\n"}, "02"),
], ids=["kattis", "polygon"])
def test_a_packages_statement_is_read(ws, files, test):
    for name, text in files.items():
        ws.write("package/" + name, text)
    assert mismatches(ws, "--problem", "package") == [f"says n <= 50, but test {test} has 60"]
