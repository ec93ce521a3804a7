"""Inclusions, products, thresholds, roundings and expected scores, from config.json."""
from harness import c_program, scores, verdicts

# The score is what the solution printed, over the checker's argument if it has one.
CHECKER = c_program(
    'double x; fscanf(fopen(argv[3], "r"), "%lf", &x); printf("%.12g\\n", argc > 4 ? x / atof(argv[4]) : x);'
)
ECHO = c_program('char x[99]; scanf("%98s", x); puts(x);')


def problem(ws, credits, subtasks, **settings):
    tests = {name: (f"{credit}\n", "1\n") for name, credit in credits.items()}
    ws.write("echo.c", ECHO)
    ws.problem(tests, checker={"file": ws.write("check.c", CHECKER), "protocol": "cms"}, subtasks=subtasks, **settings)


def test_including_carries_partial_scores_through_and_requiring_does_not(ws):
    subtasks = [
        {"name": "a", "points": 20, "tests": "a"},
        {"name": "included", "points": 80, "tests": "b", "includes": "a"},
        {"name": "required", "points": 80, "tests": "b", "requires": "a"},
        {"name": "indirect", "points": 10, "includes": "included"},
    ]
    problem(ws, {"a": 0.5, "b": 1}, subtasks)
    assert {name: score for name, (_, score) in scores(ws.judge(ECHO)).items()} == {
        "a": 10,
        "included": 40,
        "required": 0,
        "indirect": 5,
    }


def test_a_subtask_includes_one_that_has_a_condition(ws):
    subtasks = [{"name": "low", "points": 10, "where": "n == 0"}, {"name": "up", "points": 90, "tests": "b"}]
    subtasks[1]["includes"] = "low"
    problem(ws, {"a": 0, "b": 1}, subtasks, spec="n:0..1")
    assert scores(ws.judge(ECHO)) == {"low": ("WA", 0), "up": ("WA", 0)}


def test_products_thresholds_and_arguments(ws):
    subtasks = [
        {"name": "product", "points": 100, "tests": ["a", "b"], "scoring": "product"},
        {"name": "quarter", "points": 100, "tests": "b", "checker_args": [4]},
        {"name": "at", "points": 100, "tests": ["a", "many"], "scoring": "threshold", "threshold": 7.1},
        {"name": "above", "points": 100, "tests": "many", "scoring": "threshold", "threshold": 7},
        {"name": "zero", "points": 100, "tests": "zero", "scoring": "threshold", "threshold": 7},
    ]
    problem(ws, {"a": 0.5, "b": 0.8, "many": 7.1, "zero": 0}, subtasks)
    result = ws.judge(ECHO)
    assert scores(result) == {
        "product": ("PC", 40),
        "quarter": ("PC", 20),
        "at": ("AC", 100),
        "above": ("WA", 0),
        "zero": ("WA", 0),
    }
    assert list(verdicts(result)) == ["a", "a@at", "b", "b@quarter", "many", "many@above", "zero"]


def test_the_total_is_rounded_once_also_when_shards_are_merged(ws):
    subtasks = [{"name": name, "points": 5, "tests": name} for name in "abc"]
    for rounding, total, each in [
        ({}, 8, 2),
        ({"mode": "half-up"}, 8, 3),
        ({"mode": "down"}, 7, 2),
        ({"decimals": 1}, 7.5, 2.5),
    ]:
        problem(ws, dict.fromkeys("abc", 0.5), subtasks, rounding=rounding, solutions=["echo.c"])
        for part in (1, 2):
            ws.grader("run", "--shard", f"{part}/2", "--json", f"{part}.json")
        for result in (ws.run().result, ws.grader("merge", "1.json", "2.json", "--json", "-").result):
            assert (result["score"], scores(result)["a"][1]) == (total, each)


def test_a_solution_that_gains_or_loses_points_fails_the_run(ws):
    subtasks = [{"name": "a", "points": 40, "tests": "a"}, {"name": "b", "points": 60, "tests": "*"}]
    for expected, words in [
        ({"score": 60}, None),
        ({"score": [50, 60], "subtask_scores": {"a": 40, "b": [0, 20]}}, None),
        ({"score": 40}, "scored 60, expected 40 points"),
        ({"score": [61, 70]}, "scored 60, expected 61 to 70 points"),
        ({"subtask_scores": {"b": 0}}, "scored 20 in subtask b, expected 0 points"),
        ({"score": 60, "expect": "WA"}, "PC on test b"),
    ]:
        problem(ws, {"a": 1, "b": 1 / 3}, subtasks, rounding={}, solutions=[{"file": "echo.c", **expected}])
        finished = ws.grader("run")
        assert finished.status == bool(words) and (words or "") in finished.out, finished

    problem(ws, {}, subtasks, solutions=[{"file": "echo.c", "score": 60}], rounding={})
    assert ws.grader("run", "--subtask", "b").status == 0
    problem(ws, {}, subtasks, solutions=[{"file": ws.write("broken.c", "?"), "score": 0}])
    assert ws.grader("run").status == 1
