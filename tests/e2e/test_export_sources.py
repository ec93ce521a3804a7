"""Export from the formats that test_export.py leaves out."""
from exports import JUDGES, round_trip
from harness import c_sum
from test_tps import BATCH, task


def test_a_tps_task(ws):
    task(ws, BATCH)
    round_trip(ws, {"model": 100, "small": 30}, problem="t")


def test_a_folder_of_tests_and_hydros(ws):
    for number in (1, 2, 3):
        ws.write(f"folder/{number}.in", f"{number} 0\n")
        ws.write(f"folder/{number}.out", f"{number}\n")
    subtasks = "subtasks:\n- {score: 30, cases: [{input: 1.in, output: 1.out}]}\n- {score: 70, type: sum, cases: [%s]}"
    cases = "{input: 2.in, output: 2.out}, {input: 3.in, output: 3.out}"
    solution = ws.write("two.c", c_sum("a % 3"))
    for settings, score in [(None, 0), (subtasks % cases, 65)]:
        if settings:
            ws.write("folder/config.yaml", settings)
        assert ws.run("--problem", "folder", solution).result["score"] == score
        for judge in JUDGES:
            out = f"{judge}/p{score}"
            assert ws.grader("export", "--problem", "folder", "--format", judge, "--out", out).status == 0
            assert ws.run("--problem", out, solution).result["score"] == score
