"""Every command writes whole or not at all, and only over what the grader wrote."""
import json
import os
import shutil
import signal

import pytest

from classes import ONE_TEST, RIGHT, WRONG
from harness import c_sum, files_in

FLAGS = ["--json", "--junit", "--markdown", "--csv", "--html"]
CLASS = ["run", "--submissions", "class"]
# Each writes something else after change(), and this file among it.
WRITERS = {
    "report": (["run", "--markdown", "out/r.md"], "out/r.md"),
    "marks": ([*CLASS, "--csv", "out/marks.csv"], "out/marks.csv"),
    "pages": ([*CLASS, "--feedback", "out"], "out/ann.html"),
    "sources": ([*CLASS, "--sources", "out"], "out/p/python/ann/p.py"),
    "generate": (["generate", "-p", "p", "-o", "out"], "out/sample.out"),
    "export": (["export", "--format", "samples", "-o", "out"], "out/tests/sample.out"),
    "zip": (["export", "--format", "samples", "-o", "out/p.zip"], "out/p.zip"),
}


def course(ws):
    ws.problem({"sample": ONE_TEST["1"]}, solutions=[ws.write("a.c", c_sum())])
    ws.write("class/ann/p.py", RIGHT)
    (ws.root / "out").mkdir()


def change(ws):
    ws.write("testdata/p/sample.in", "2 2\n"), ws.write("testdata/p/sample.out", "4\n")
    ws.write("class/ann/p.py", WRONG)
    ws.problem({}, solutions=["a.c"], title="Changed")


@pytest.mark.parametrize("writer", WRITERS)
def test_only_what_the_grader_wrote_and_nobody_changed_is_replaced(ws, writer, tmp_path):
    command, name = WRITERS[writer]
    course(ws)
    assert ws.grader(*command).status == 0
    file = ws.root / name
    first = file.read_bytes()
    change(ws)
    for spoil, mend in [
        (lambda: file.chmod(0o444), lambda: file.chmod(0o644)),
        (lambda: file.write_bytes(first + b"mine\n"), lambda: file.write_bytes(first)),
    ]:
        spoil()
        before = files_in(ws.root)
        refused = ws.grader(*command)
        assert refused.status == 2 and name in refused.err and files_in(ws.root) == before
        mend()
    assert ws.grader(*command, env={"GRADER_CACHE_DIR": str(tmp_path / "empty-cache")}).status == 0
    assert file.read_bytes() != first and not list(ws.root.rglob(".grader-*"))


@pytest.mark.parametrize("writer", ["sources", "export"])
@pytest.mark.parametrize("name", [".git/HEAD", "notes.txt~", ".grader-staging-1/mine"])
def test_a_folder_that_is_replaced_loses_nothing_of_the_users(ws, writer, name):
    command, own = WRITERS[writer]
    course(ws)
    assert ws.grader(*command).status == 0
    ws.write(os.path.join(os.path.dirname(own), name), "mine")
    change(ws)
    before = files_in(ws.root)
    assert ws.grader(*command).status == 2 and files_in(ws.root) == before


@pytest.mark.parametrize("flag", FLAGS)
def test_a_report_replaces_only_a_report_of_its_kind(ws, flag):
    course(ws)
    other = "--html" if flag == "--json" else "--json"
    assert ws.grader("run", other, "other").status == ws.grader(*CLASS, "--csv", "marks.csv").status == 0
    named_alike = ws.write("mine." + {"--junit": "xml", "--markdown": "md"}.get(flag, flag[2:]), "mine")
    (ws.root / "link.html").symlink_to("a.c")
    before = files_in(ws.root)
    for name in ["a.c", "config.json", "testdata/p/sample.out", named_alike, "link.html", "other", "marks.csv"]:
        finished = ws.grader("run", flag, name)
        assert finished.status == 2 and f"{flag} would overwrite {name}" in finished.err
    assert "two reports" in ws.grader("run", flag, "new", other, "./new").err
    assert files_in(ws.root) == before
    ws.write("report.out", "")
    assert [ws.grader("run", flag, "report.out").status for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("flag", [flag for flag in FLAGS if flag != "--csv"])
def test_a_report_is_known_again_after_a_trip_through_git(ws, flag):
    course(ws)
    assert ws.grader("run", flag, "report").status == 0
    shutil.copyfile(ws.root / "report", ws.root / "copy")
    ws.write("edited", (ws.root / "report").read_bytes().replace(b"a.c", b"b.c"))
    change(ws)
    assert [ws.grader("run", flag, name).status for name in ["copy", "edited"]] == [0, 2]


def test_streams_are_written_and_links_are_followed(ws):
    course(ws)
    (ws.root / "link.json").symlink_to("out/new.json")
    assert ws.grader("run", "--json", "link.json").status == 0
    assert json.loads((ws.root / "out/new.json").read_text())["ok"]
    for destination in ["/dev/stdout", "/dev/fd/1", ">(cat)"]:
        script = f'echo first; "$0" run --csv {destination}; wait $!; true'
        finished = ws.grader(prefix=["bash", "-c", f"({script}) >> log; cat log; rm log"])
        assert finished.out.startswith("first\n") and finished.out.count("problem,solution,") == 1


def test_a_refused_command_leaves_earlier_reports(ws):
    course(ws)
    reports = ["--json", "r.json", "--csv", "marks.csv"]
    assert ws.grader(*CLASS, *reports).status == 0
    before = files_in(ws.root)
    for command in [["run", "--submissions", "clas"], [*CLASS, "--student", "bo"], [*CLASS, "--roster", "a.c"]]:
        assert ws.grader(*command, *reports).status == 2 and files_in(ws.root) == before
    for command in ["run", "stress", "harden", "growth", "verify"]:
        assert ws.grader(command, "-p", "q", "--json", "r.json").status == 2 and files_in(ws.root) == before
    assert ws.grader("run", "-p", "q", "--json", "new.json").status == 2
    assert json.loads((ws.root / "new.json").read_text())["errors"]


def test_a_full_disk_leaves_all_the_earlier_files(ws):
    course(ws)
    command = [*CLASS, "--csv", "out/marks.csv", "--feedback", "out", "--html", "out/report.html"]
    assert ws.grader(*command).status == 0
    change(ws)
    assert ws.grader(*CLASS).status == 0
    before = files_in(ws.root)
    limit = len(before["out/ann.html"]) + 4000
    assert limit < len(before["out/report.html"])
    full = ws.grader(*command, prefix=["prlimit", f"--fsize={limit}"])
    assert full.status == 3 and "cannot write out/report.html" in full.err and files_in(ws.root) == before
    assert ws.grader(*command).status == 0 and files_in(ws.root) != before


@pytest.mark.parametrize("moment", ["writing", "renaming"])
def test_a_kill_leaves_the_old_files_or_the_new(ws, moment):
    def tests(answer):
        ws.problem({f"{i:03}": (f"{i} 0\n", answer) for i in range(300)})

    command = ["generate", "-p", "p", "-o", "out"]
    tests("old\n")
    assert ws.grader(*command).status == 0
    tests("new\n")
    out = ws.root / "out"
    with ws.start(*command, start_new_session=True) as grader:
        while grader.poll() is None:
            if list(out.glob(".grader-*")) if moment == "writing" else (out / "000.out").read_text() == "new\n":
                os.killpg(grader.pid, signal.SIGKILL)
                break
        grader.communicate()
    assert len({file.read_text() for file in out.glob("*.out")}) == 1
    assert ws.grader(*command).status == 0
    assert {file.read_text() for file in out.glob("*.out")} == {"new\n"} and len(os.listdir(out)) == 600


@pytest.mark.parametrize("writer", ["report", "pages", "sources", "generate", "export"])
def test_eight_commands_at_once_all_succeed(ws, writer):
    command, name = WRITERS[writer]
    course(ws)
    if writer != "report":
        (ws.root / "out").rmdir()
    graders = [ws.start(*command) for _ in range(8)]
    assert [(grader.communicate(), grader.returncode)[1] for grader in graders] == [0] * 8
    assert (ws.root / name).exists() and not list(ws.root.rglob(".grader-*"))
