"""Tasks of the IOI's Task Preparation System, judged where they lie."""
import json

import pytest

from harness import files_in, first_failure, scores

SUBTASKS = {
    "global_validators": ["any.sh"],
    "subtask_sensitive_validators": ["limits.sh {subtask}"],
    "subtasks": {
        "full": {"index": 2, "score": 70},
        "samples": {"index": 0, "score": 0},
        "small": {"index": 1, "score": 30, "validators": ["most.sh 9"]},
    },
}
DATA = """@subtask samples
manual 01.in
# A comment
@testset edge
gen "0"
@subtask small
@include edge
gen 5
@subtask full
@include small
gen 50
"""
READ = "#!/bin/bash\nread -r secret; read -r n\n"
BATCH = {
    "subtasks.json": SUBTASKS,
    "gen/data": DATA,
    "gen/gen.sh": 'echo "$1"\n',
    "gen/manual/01.in": "1\n",
    "gen/input.header": "secret\n",
    "gen/input.footer": "end\n",
    "validator/any.sh": READ + "read -r last; [[ $secret == secret && $last == end ]]",
    "validator/limits.sh": READ + "[[ $1 != samples || $n == 1 ]]",
    "validator/most.sh": READ + "((n <= $1))",
    "grader/py/grader.py": "import twice\ninput()\nprint(twice.twice(int(input())))\n",
    "solution/model.py": "def twice(n):\n    return 2 * n\n",
    "solution/small.py": "def twice(n):\n    return 2 * n % 20\n",
    "solutions.json": {
        "model.py": {"verdict": "model_solution"},
        "small.py": {"verdict": "incorrect", "except": {"small": "correct"}},
    },
}


def task(ws, files, **settings):
    problem = {"name": "twice", "type": "Batch", "time_limit": 5, "memory_limit": 128, "has_checker": False, **settings}
    for name, content in {"problem.json": problem, **files}.items():
        ws.write("t/" + name, content if isinstance(content, str) else json.dumps(content))


def judged(ws, *arguments, status=0):
    finished = ws.run("--problem", "t", *arguments)
    assert finished.status == status, finished
    return {result["solution"].split("/")[-1]: result for result in finished.json["results"]}


def test_batch_with_a_grader_sets_and_expectations(ws):
    task(ws, BATCH)
    before = files_in(ws.root)
    result = judged(ws)["small.py"]
    assert list(scores(result).items()) == [("samples", ("AC", 0)), ("small", ("AC", 30)), ("full", ("WA", 0))]
    assert [test["name"] for test in result["tests"]] == ["0-01", "edge-01", "1-01", "2-01"]
    assert ws.grader("verify", "--problem", "t").status == 0
    assert files_in(ws.root) == before
    for unmet in ({"verdict": "time_limit"}, {"verdict": "failed", "except": {"small": "incorrect"}}):
        task(ws, {"solutions.json": {**BATCH["solutions.json"], "small.py": unmet}})
        judged(ws, status=1)
    ws.write("edge.py", "def twice(n):\n    return 2 * n or 1\n")
    assert judged(ws, "edge.py", status=1)["edge.py"]["score"] == 0


def one_test(**solutions):
    return {
        "subtasks.json": {"subtasks": {"all": {"index": 0, "score": 100}}},
        "gen/data": "@subtask all\nmanual 1.in\n",
        "gen/manual/1.in": "21\n",
        "solutions.json": {
            name + ".sh": {"verdict": "model_solution" if name == "model" else "failed"} for name in solutions
        },
        **{f"solution/{name}.sh": "#!/bin/bash\n" + text for name, text in solutions.items()},
    }


def test_two_steps_share_only_their_file(ws):
    def steps(first, second):
        return f"if (($1 == 0)); then read -r n; {first}; else {second}; fi"

    files = one_test(
        model=steps('echo "$n" >"$2"', 'read -r n <"$2"; echo $((2 * n))'),
        by_another_file=steps('echo "$n" >other', "read -r n <other; echo $((2 * n))"),
        by_the_input=steps(":", "read -r n; echo $((2 * n))"),
        crashing=steps("exit 3", "echo 42"),
    )
    task(ws, files, type="TwoSteps", has_grader=False)
    assert {name: result["verdict"] for name, result in judged(ws).items()} == {
        "model.sh": "AC", "by_another_file.sh": "WA", "by_the_input.sh": "WA", "crashing.sh": "RE"}


def test_a_checker_may_follow_the_manager(ws):
    def reply(expression):
        return f'read -r n <"$1"; echo $(({expression})) >"$2"'

    files = {
        **one_test(model=reply("2 * n + $3"), half=reply("n")),
        "scripts/templates/run.judge.communication.sh": 'bash "${sandbox}/exec.sh" "$pipe_a" "$pipe_b" "$i" < x &\n',
        "grader/manager.sh": '#!/bin/bash\nread -r n; echo "$n" >"$2"; read -r said <"$1"; echo "said $said"',
        "checker/checker.py": "import sys\nright, said = (int(open(name).read()[5:]) for name in sys.argv[2:])\n"
                              "print(said / right)\nprint('Partially Correct\\nby half', file=sys.stderr)\n",
    }
    task(ws, files, type="Communication", has_grader=False, has_checker=True)
    results = judged(ws)
    assert results["model.sh"]["score"] == 100 and results["half.sh"]["score"] == 50
    assert first_failure(results["half.sh"])["message"] == "Partially Correct: by half"


def test_a_failure_of_the_checker_is_no_wrong_answer(ws):
    checker = "#!/bin/sh\necho 0\necho 'Judge Failure; Contact staff!' >&2\n"
    task(ws, {**one_test(model="echo 42"), "checker/checker.sh": checker}, type="OutputOnly", has_checker=True)
    ws.write("mine/01.out", "42\n")
    (result,) = judged(ws, "mine", status=2).values()
    assert result["verdict"] == "JE"


def test_only_an_output_only_model_may_get_partial_credit(ws):
    files = {**one_test(model="echo 42"), "checker/checker.sh": "echo 0.12346"}
    task(ws, files, type="OutputOnly", has_checker=True)
    assert judged(ws)["model.sh"]["score"] == 12.35
    task(ws, files, has_checker=True, has_grader=False)
    judged(ws, status=1)


@pytest.mark.parametrize(
    "files, settings, words",
    [
        ({"gen/data": DATA.replace("gen 5\n", "gen 10\n")}, {}, "test 1-01 is not valid for subtask small"),
        ({"gen/manual/01.in": "2\n"}, {}, "test 0-01 is not valid for subtask samples"),
        ({"gen/input.header": "other\n"}, {}, "says validator/any.sh"),
        ({"gen/data": DATA + "@include later\n"}, {}, 'data:12: error: no subtask or testset "later"'),
        ({"gen/data": DATA + "other 1\n"}, {}, 'no generator "other"'),
        ({"gen/data": DATA + "@subtask more\n"}, {}, 'subtasks.json has no subtask "more"'),
        ({"gen/data": DATA.split("@subtask full")[0]}, {}, 'the subtask "full" has no tests'),
        ({"solutions.json": {"model.py": {"verdict": "corect"}}}, {}, 'did you mean "correct"'),
        ({"solutions.json": {}}, {}, "no model_solution"),
        ({"subtasks.json": {**SUBTASKS, "global_validators": ["grep x"]}}, {}, "a validator that is a shell command"),
        ({}, {"type": "Other"}, 'task type "Other" is not supported'),
        ({}, {"has_checker": True}, "no checker/checker.cpp"),
        ({}, {"grader_name": "stub"}, "no grader/cpp/stub.cpp"),
    ],
)
def test_mistakes_are_named(ws, files, settings, words):
    task(ws, {**BATCH, **files}, **settings)
    finished = ws.grader("run", "--problem", "t")
    assert finished.status == 2 and words in finished.err, finished
