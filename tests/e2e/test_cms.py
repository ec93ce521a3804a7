"""Tasks of CMS and task-maker, judged where they lie."""
import pytest

from harness import c_program, files_in, scores, verdicts

LIMITS = "time_limit: 5\nmemory_limit: 128\n"
YAML = "name: echo\ntitle: Echo\n" + LIMITS + 'infile: ""\noutfile: ""\n'
ORIG = "title: Echo\n" + LIMITS
TOML = 'title = "Echo"\ntime_limit = 5\nmemory_limit = 128\n'
GENERATOR = '#!/bin/sh\necho "$@"\n'
# The output is the outcome.
CHECKER = '#!/bin/bash\nread -r outcome <"$3"\necho "$outcome"\necho translate:partial >&2\n'


def shell(body, checks=""):
    return f'#!/bin/bash\n{checks}\nread -r line\n{body}\n'


ECHO = shell('echo "$line"')


def wrong_on(line, checks=""):
    return shell(f'[[ $line == {line} ]] || echo "$line"', checks)


def stored(*inputs):
    return {f"{kind}/{kind}{i}.txt": f"{text}\n" for i, text in enumerate(inputs) for kind in ("input", "output")}


def task(ws, files):
    for name, content in files.items():
        ws.write("echo/" + name, content)


def judged(ws, *arguments, status=0):
    finished = ws.run("--problem", "echo", *arguments)
    assert finished.status == status, finished
    return {result["solution"].split("/")[-1]: result for result in finished.json["results"]}


def refusal(ws):
    finished = ws.grader("run", "--problem", "echo")
    assert finished.status == 2, finished
    return finished.err


def generated(ws):
    finished = ws.grader("generate", "--problem", "echo", "--out", "made")
    assert finished.status == 0, finished
    return [path.read_text() for path in sorted((ws.root / "made").rglob("*.in"))]


def test_stored_tests_are_summed_compared_by_line_and_rounded_to_even(ws):
    task(ws, {
        "task.yaml": YAML,
        **stored(*[f"{n} x" for n in range(8)]),
        "sol/spaces.sh": shell('echo "  ${line/ /   } "; echo'),
        "sol/lines.sh": shell("printf '%s\\n' $line"),
        "sol/one.sh": wrong_on("[1-7]*"),
        "sol/three.sh": wrong_on("[3-7]*"),
    })
    before = files_in(ws.root)
    totals = {name: result["score"] for name, result in judged(ws).items()}
    assert totals == {"spaces.sh": 100, "lines.sh": 0, "one.sh": 12, "three.sh": 38}
    assert files_in(ws.root) == before
    task(ws, {"task.yaml": YAML + "score_precision: 1\ntotal_value: 50\n"})
    assert judged(ws, "echo/sol/three.sh")["three.sh"]["score"] == 18.8


def test_old_keys_files_by_default_and_the_eval_macro(ws):
    files = '#ifdef EVAL\nfreopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout);\n#endif\n'
    task(ws, {"task.yaml": "nome_breve: eco\nnome: Eco\ntimeout: 2.5\nmemlimit: 32\n", **stored("7")})
    ws.write("mine.c", c_program(files + "putchar(getchar());"))
    shown = ws.grader("run", "--problem", "echo", "mine.c")
    assert shown.status == 0 and "eco: Eco" in shown.out and "2.50 s, 32 MiB" in shown.out, shown


@pytest.mark.parametrize(
    "kind, parameters, expected",
    [
        ("Sum", "10", [27.5]),
        ("GroupMin", "[[40, 1], [60, 3]]", [40, 15]),
        ("GroupMul", "[[40, '000|001'], [60, '^(001|002)$'], [8, '0{2}[23]']]", [20, 7.5, 2]),
        ("GroupMin", "[{max_score: 10, testcases: ['000', '003']}, {max_score: 8, testcases: ['002']}]", [10, 2]),
        ("GroupThreshold", "[[1, '00[12]', 0.5], [2, '00[12]', 0.4], [4, '.*', 1]]", [1, 0, 4]),
    ],
)
def test_score_types(ws, kind, parameters, expected):
    stated = f"score_type: {kind}\nscore_type_parameters: {parameters}\nn_input: 4\nscore_precision: 2\n"
    task(ws, {"task.yaml": YAML + stated, **stored(1, 0.5, 0.25, 1), "check/checker": CHECKER, "sol/a.sh": ECHO})
    assert [subtask["score"] for subtask in judged(ws)["a.sh"]["subtasks"]] == expected


GEN = """# A comment
#ST: 0
#STNAME: samples
#COPY: statement/input0.txt
#ST: 30
#STNAME: small
1
2 # another
#ST: 70
#STNAME: large
#STDEP: small
50
"""
VALIDATOR = """#!/bin/bash
read -r n <"$1"
read -r _ most <constraints.yaml
[[ $TM_SUBTASK == $(($2 - 1)) ]] && ((n <= ($2 == 3 ? most : 9)))
"""
GEN_TASK = {
    "task.yaml.orig": ORIG,
    "gen/GEN": GEN,
    "gen/generator.sh": GENERATOR,
    "gen/validator.sh": VALIDATOR,
    "gen/constraints.yaml": "MAXN: 50\n",
    "statement/input0.txt": "3\n",
    "sol/solution.sh": ECHO,
}


def test_gen_with_dependencies_and_checks(ws):
    task(ws, {
        **GEN_TASK,
        "sol/small.sh": wrong_on(50, "# @check-accepted: s*\n# @check-wrong-answer: large"),
        "sol/large.sh": wrong_on(2, "# @check-zero: small l?rge"),
    })
    results = judged(ws)
    assert scores(results["small.sh"]) == {"samples": ("AC", 0), "small": ("AC", 30), "large": ("WA", 0)}
    assert results["large.sh"]["score"] == 0 and results["solution.sh"]["score"] == 100
    for unmet in ("accepted: *", "time-limit-exceeded: large", "wrong-answer: small", "partial-score: large"):
        task(ws, {"sol/small.sh": wrong_on(50, "# @check-" + unmet)})
        judged(ws, status=1)
    task(ws, {"sol/small.sh": "#!/bin/bash\n# @check-zero: *\nif"})
    assert judged(ws, status=1)["small.sh"]["verdict"] == "CE"


def test_each_subtask_validates_with_its_number_and_the_constraints(ws):
    task(ws, GEN_TASK)
    judged(ws)
    task(ws, {"gen/constraints.yaml": "MAXN: 49\n"})
    assert "test 003 is not valid for subtask large" in refusal(ws)
    task(ws, {"gen/constraints.yaml": "MAXN: 50\n", "gen/GEN": GEN.replace("2 #", "10 #")})
    assert "test 002 is not valid for subtask small" in refusal(ws)


def test_stored_tests_take_the_place_of_the_list_only_when_complete(ws):
    task(ws, {**GEN_TASK, **stored(4, 5, 6, 7), "gen/generator.sh": "#!/bin/sh\nexit 1\n", "sol/a.sh": wrong_on(7)})
    assert judged(ws)["a.sh"]["score"] == 30
    assert "remove input/" in ws.grader("run", "--problem", "echo").out
    task(ws, {"gen/GEN": GEN + "8\n"})
    assert "the generator exited with status 1" in refusal(ws)


CASES = """: GEN default gen/generator.sh N
: GEN twice gen/twice.sh N
: VAL default gen/validator.sh $ST_NAME $ST_NUM
: VAL strict gen/strict.sh
: CONSTRAINT 1 <= $N < 100

: SUBTASK 40.5 Very small
: CONSTRAINT $N<=5
: COPY gen/by hand.txt
5 'a  b'
: RUN twice 2

: SUBTASK 59.5 big
: STDEP Verysmall
: GEN twice
49 # a comment
"""
CASES_TASK = {
    "task.yaml.orig": ORIG + "score_precision: 1\n",
    "gen/cases.gen": CASES,
    "gen/GEN": "made by task-maker\n",
    "gen/generator.sh": GENERATOR,
    "gen/twice.sh": '#!/bin/bash\nread -r factor <limiti.yaml\necho $(($1 * factor))\n',
    "gen/limiti.yaml": "2\n",
    "gen/validator.sh": '#!/bin/bash\n[[ $* == "Verysmall 0" || $* == "big 1" ]]\n',
    "gen/strict.sh": '#!/bin/bash\necho "$(<"$1") in $2" >&2\nexit 1\n',
    "gen/by hand.txt": "1\n",
    "sol/solution.sh": ECHO,
}


def test_cases_gen(ws):
    task(ws, {**CASES_TASK, "sol/a.sh": wrong_on(98), "sol/b.sh": wrong_on(4)})
    assert generated(ws) == ["1\n", "5 a  b\n", "4\n", "98\n"]
    assert {name: result["score"] for name, result in judged(ws).items()} == {
        "solution.sh": 100, "a.sh": 40.5, "b.sh": 0}
    task(ws, {"gen/limiti.yaml": "3\n"})
    assert generated(ws)[2] == "6\n"
    task(ws, {"gen/cases.gen": CASES.replace(": GEN twice\n", ": VAL strict\n")})
    assert "49 in 1" in refusal(ws)


GEN_TOML = """samples = 1
MAXN = 1e3
validator_args = "$SUBTASK_NAME# $MAXN"

[group.tiny]
copy = ["gen/hand.txt"]

[subtask.small]
score = 25
MAXN = 9
include = ["tiny"]
repeat = 2
testcases = ["$MAXN $#", { args = ["a b"], repeat = 1, generator = "other", group_name = "odd" }]

[subtask.odd-only]
score = 5
include = ["odd"]

[subtask.all]
score = 70
include = ["*"]
testcases = ["$MAXN"]
"""
TOML_TASK = {
    "task.toml": TOML,
    "task.yaml": "made: by task-maker",
    "gen/gen.toml": GEN_TOML,
    "gen/generator.sh": GENERATOR,
    "gen/other.sh": '#!/bin/sh\necho "other $1"\n',
    "gen/validator.sh": '#!/bin/bash\n[[ -f gen.toml && ($* == "small 9" || $1 != small && $2 == 1000) ]]\n',
    "gen/hand.txt": "hand\n",
    "statement/echo.input0.txt": "sample\n",
    "sol/solution.sh": ECHO,
}


def test_gen_toml(ws):
    task(ws, {**TOML_TASK, "sol/a.sh": wrong_on("sample"), "sol/b.sh": wrong_on("hand")})
    assert generated(ws) == ["sample\n", "hand\n", "9 2\n", "9 3\n", "other a b\n", "1000\n"]
    results = judged(ws)
    assert list(scores(results["a.sh"]).items()) == [("small", ("AC", 25)), ("odd-only", ("AC", 5)), ("all", ("WA", 0))]
    assert results["b.sh"]["score"] == 5


def test_graders_import_the_solution_under_the_name_of_the_task(ws):
    task(ws, {
        "task.yaml": YAML,
        **stored(4),
        "sol/grader.py": "import echo\nprint(echo.same(input()))\n",
        "sol/grader.c": c_program("putchar(same(getchar()));", '#include "echo.h"'),
        "sol/echo.h": "int same(int);\n",
        "sol/right.py": "def same(x):\n    return x\n",
    })
    assert {name: result["verdict"] for name, result in judged(ws).items()} == {"right.py": "AC"}
    ws.write("mine.c", '#include "echo.h"\nint same(int x) { return x; }\n')
    assert judged(ws, "mine.c")["mine.c"]["score"] == 100


MANAGER = """import sys
n = int(open("input.txt").read())
pipes = [(open(to, "w"), open(back)) for back, to in zip(sys.argv[1::2], sys.argv[2::2])]
value = n
for to, back in pipes:
    print(value, file=to, flush=True)
    value = int(back.readline())
print(int(value == n + len(pipes)))
"""
STUB = """import sys
import echo
value = int(open(sys.argv[1]).readline())
with open(sys.argv[2], "w") as out:
    print(echo.step(value, int(sys.argv[3])), file=out)
"""


def test_a_manager_talks_over_fifos_only_if_there_is_a_stub(ws):
    task(ws, {"task.yaml": YAML, "input/input0.txt": "5\n", "check/manager.py": MANAGER})
    ws.write("streams.py", "print(int(input()) + 1)")
    assert judged(ws, "streams.py")["streams.py"]["score"] == 100
    task(ws, {
        "task.yaml": YAML + "num_processes: 2\n",
        "sol/stub.py": STUB,
        "sol/solution.py": "def step(value, index):\n    return value + 2 * index\n",
        "sol/wrong.py": "def step(value, index):\n    return value\n",
    })
    assert {name: result["verdict"] for name, result in judged(ws).items()} == {"solution.py": "AC", "wrong.py": "WA"}


def test_output_only(ws):
    task(ws, {"task.yaml": "name: echo\noutput_only: true\nn_input: 2\ntime_limit: 0\n", **stored("a", "b")})
    ws.write("mine/output_001.txt", "b\n")
    (result,) = judged(ws, "mine", status=1).values()
    assert verdicts(result) == {"000": "WA", "001": "AC"} and result["score"] == 50


def test_contestants_get_statements_attachments_and_samples_but_no_editorial(ws):
    task(ws, {
        **GEN_TASK,
        "statement/english.md": "See ![](figure.png)",
        "statement/figure.png": "figure",
        "statement/solution.md": "See ![](secret.png)",
        "statement/secret.png": "secret",
        "att/template.c": "template",
    })
    assert ws.grader("export", "--problem", "echo", "--format", "samples", "--out", "given").status == 0
    assert set(files_in(ws.root / "given").values()) == {b"See ![](figure.png)", b"figure", b"template", b"3\n"}


PLAIN = {"task.yaml": YAML, **stored(1, 2), "sol/a.sh": ECHO}


def scored(kind, parameters):
    return {**PLAIN, "task.yaml": YAML + f"n_input: 2\nscore_type: {kind}\nscore_type_parameters: {parameters}\n"}


def edited(files, name, old, new):
    assert old in files[name]
    return {**files, name: files[name].replace(old, new)}


REFUSED = {
    "a controller, which": {**PLAIN, "check/controller.cpp": ""},
    "a Terry task": {"task.yaml": YAML, "managers/generator.py": ""},
    "it has no settings": {**PLAIN, "task.yaml": ""},
    "BatchAndOutput": {**PLAIN, "task.yaml": YAML + "output_only_testcases: '0'"},
    "a compiled checker is not supported": {**PLAIN, "check/checker": b"\x7fELF"},
    "would be the checker; keep one": {**PLAIN, "check/checker.c": "", "cor/correttore.py": ""},
    "the checker cannot be built": {**PLAIN, "check/checker.zig": ""},
    "there is no input/input2.txt": {**PLAIN, "task.yaml": YAML + "n_input: 3"},
    "has no output/output0.txt": {"task.yaml": YAML, "input/input0.txt": ""},
    "a file name without a folder": {**PLAIN, "task.yaml": "infile: ../x"},
    'score type "Custom" is not supported': scored("Custom", "[]"),
    "more tests than n_input": scored("GroupMin", "[[100, 3]]"),
    'the subtask "2" has no tests': scored("GroupMin", "[[50, 2], [50, '9']]"),
    "regular expression": scored("GroupMin", "[[100, '(']]"),
    "has no threshold": scored("GroupThreshold", "[[100, 2]]"),
    "a.sh:2: error: unknown check": {**PLAIN, "sol/a.sh": shell("", "# @check-acepted: *")},
    "GEN:11: error: CMS ignores #STDEP": {"task.yaml": YAML, "gen/GEN": GEN},
    'did you mean "small"': edited(GEN_TASK, "gen/GEN", "STDEP: small", "STDEP: smal"),
    "tests before the first #ST": edited(GEN_TASK, "gen/GEN", "# A comment", "1"),
    "it lies outside the package": {**edited(GEN_TASK, "gen/GEN", "statement/input0.txt", "../x"), "../x": ""},
    "without a #! line": {**GEN_TASK, "gen/generator.sh": "echo 1"},
    ":10: error: the arguments break the constraint $N <= 5": edited(CASES_TASK, "gen/cases.gen", "5 'a", "6 'a"),
    "a quote is not closed": edited(CASES_TASK, "gen/cases.gen", "b'", "b"),
    'no generator called "thrice"': edited(CASES_TASK, "gen/cases.gen", "RUN twice", "RUN thrice"),
    'no number or text called "MAXM"': edited(TOML_TASK, "gen/gen.toml", '["$MAXN"]', '["$MAXM"]'),
    'no subtask includes the group "samples"': edited(TOML_TASK, "gen/gen.toml", '"*"', '"small"'),
    "limit of 100,000 tests": edited(TOML_TASK, "gen/gen.toml", "repeat = 2", "repeat = 100000"),
    "limit of 1,000 subtasks": {**GEN_TASK, "gen/GEN": "#ST: 1\n1\n" * 1001},
}


@pytest.mark.parametrize("words", REFUSED)
def test_what_cannot_be_judged_is_named(ws, words):
    task(ws, REFUSED[words])
    assert words in refusal(ws)
