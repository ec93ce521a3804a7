"""What the grader cannot read whole is never judged as a folder of tests, and no setting lets anything pass."""
import json
import shutil

import pytest


def refused(finished, words):
    return finished.status == 2 and words in finished.err


def write_test(ws, folder, answer="1\n"):
    ws.write(f"{folder}/1.in", "1\n")
    ws.write(f"{folder}/1.out", answer)


@pytest.mark.parametrize(
    "tool, files",
    [
        ("rbx", {"problem.rbx.yml": "name: echo"}),
        ("pisek", {"config": "[task]\nversion=v3"}),
        ("sinol", {"config.yml": "sinol_task_id: ech"}),
        ("sinol", {"config.yml": "time_limit: 1000", "in/ech0a.in": "1", "out/ech0a.out": "1"}),
        ("sinol", {"prog/echchk.cpp": "", "in/.gitkeep": ""}),
        ("UOJ", {"problem.conf": "n_tests 1"}),
        ("BOCA", {"description/problem.info": "basename=echo"}),
    ],
)
def test_every_way_into_another_tools_package_is_refused_by_name(ws, tool, files):
    for name, text in files.items():
        ws.write("contest/p/" + name, text)
    write_test(ws, "contest/p/tests")
    write_test(ws, "contest/p/part/test")
    for folder in (".", "contest/p", "contest/p/part", "contest/p/sols"):
        ws.write(folder + "/a.py", "print(1)")
    shutil.make_archive(ws.root / "p", "zip", ws.root / "contest/p")
    shutil.make_archive(ws.root / "all", "zip", ws.root, "contest")
    words = f"packages of {tool} are not supported"
    for path in ("contest/p", "contest/p/tests", "contest", "p.zip", "all.zip"):
        assert refused(ws.run("a.py", "--problem", path), words), path
    for folder in ("contest/p", "contest/p/part", "contest/p/sols"):
        assert refused(ws.run("a.py", cwd=folder), words), folder
    assert refused(ws.run("contest/p/a.py"), words)


def test_files_that_only_share_a_markers_name_do_no_harm(ws):
    write_test(ws, "p/data/secret")
    ws.write("p/config", "[core]\nbare = false")
    ws.write("p/config.yml", "title: My notes")
    assert ws.judge("print(1)", "--problem", "p", name="a.py")["verdict"] == "AC"


def test_a_folder_around_a_package_is_no_folder_of_tests(ws):
    write_test(ws, "contest/p")
    ws.write("contest/p/config.yaml", "time: 1s")
    assert refused(ws.run(ws.write("a.py", "print(1)"), "--problem", "contest"), "contest/p: error: this is a package")


@pytest.mark.parametrize("checker", ["float:1e6", "float:1", "float:5:ignore-case"])
def test_a_tolerance_that_accepts_zero_for_every_number_is_refused(ws, checker):
    write_test(ws, "p", "2.5\n")
    source = ws.write("a.py", "print(0)")
    assert refused(ws.run(source, "--problem", "p", "--checker", checker), "must be below 1")
    assert ws.run(source, "--problem", "p", "--checker", "float:0.5").status == 1
    ws.write("p/grader.json", json.dumps({"checker": checker}))
    assert refused(ws.run(source, "--problem", "p"), "grader.json:1:13: error: a relative tolerance")
    ws.problem(checker=checker)
    assert refused(ws.run(source), "must be below 1")
