"""What DOMjudge and CMS need of a package beyond its format, and whole contests."""
import subprocess
import zipfile

import pytest

from exports import export, refusal, totals
from harness import c_program, files_in

ADD = "print(sum(map(int, input().split())))\n"
HALVES = [{"name": "one", "points": 40, "tests": ["1"]}, {"name": "two", "points": 60, "tests": ["2"]}]
# Starts a command for which every fork fails.
ALONE = c_program(
    "struct sock_filter steps[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),"
    " BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone, 0, 1), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | 11),"
    " BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};\n"
    "if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)) return 9;\n"
    "if (prctl(PR_SET_SECCOMP, 2, &(struct sock_fprog){4, steps})) return 9;\n"
    "if (fork() >= 0) return 9;\nexecv(argv[1], argv + 1);",
    "".join(f"#include <{name}.h>\n" for name in ["linux/filter", "linux/seccomp", "sys/prctl", "sys/syscall"]))


@pytest.mark.parametrize("judge", ["domjudge", "kattis-legacy"])
def test_a_tolerance_and_a_statement_are_where_domjudge_reads_them(ws, judge):
    ws.problem(checker="float:0.5", statement=ws.write("s.pdf", "%PDF"),
               solutions=[ws.write("a.py", ADD[:-2] + " + .25)\n")])
    finished = export(ws, judge, "p")
    assert finished.status == 0 and "cannot express" not in finished.err, finished
    files = files_in(ws.root / "p")
    assert b"validator_flags: " in files["problem.yaml"] and b"tolerance 0.5" in files["problem.yaml"]
    assert files["problem.pdf"] == b"%PDF" and not [name for name in files if name.endswith("testdata.yaml")]
    assert totals(ws.run("--problem", "./p")) == {"a": 100}


@pytest.mark.parametrize("settings, feature", [
    ({"subtasks": HALVES}, "subtasks and points"),
    ({"stubs": {"python": "stub.py"}}, "built with every solution"),
    ({"checker": {"file": "stub.py", "protocol": "cms"}}, "partial credit"),
    ({"checker": "stub.py", "subtasks": [HALVES[0], {**HALVES[1], "checker_args": ["9"]}]},
     "checked in different ways"),
])
def test_what_domjudge_cannot_express_is_refused_or_named(ws, settings, feature):
    ws.write("stub.py", "import a\n")
    ws.problem(**settings)
    assert feature in refusal(ws, "domjudge")
    finished = export(ws, "kattis-legacy", "out")
    assert finished.status == 0 and any("DOMjudge" in line and feature in line for line in finished.err.splitlines())


def with_statement(ws, text, subtasks=None):
    both = [{"name": "small", "points": 40, "where": "a <= 10"}, {"name": "all", "points": 60, "where": "a <= 500"}]
    ws.problem({"1": ("1 2\n", "3\n"), "2": ("400 2\n", "402\n")}, spec="a:1..500 b:1..9", subtasks=subtasks or both,
               statement=ws.write("s.md", f"# Sum\n\n{text}\n"), solutions=[ws.write("a.py", ADD)])


@pytest.mark.parametrize("judge", ["domjudge", "kattis", "cms", "samples"])
@pytest.mark.parametrize("placeholder", ["{{small.points}}", "{{small.a.max}}", "{{all.points}}"])
def test_a_statement_that_speaks_of_a_dropped_subtask_is_refused(ws, judge, placeholder):
    with_statement(ws, f"See {placeholder}.")
    finished = export(ws, judge, "out", "--pass-fail")
    assert finished.status == 2 and not (ws.root / "out").exists()
    assert all(part in finished.err for part in ["s.md:3", placeholder, "--pass-fail drops", "Reword"]), finished


def test_a_pass_fail_statement_has_what_holds_for_the_whole_problem(ws):
    with_statement(ws, "Up to `{{all.a.max}}`.\n\n## Scoring\n\n{{subtasks}}")
    assert export(ws, "domjudge", "out", "--pass-fail").status == 0
    page = (ws.root / "out/problem.html").read_text()
    assert "Up to <code>500</code>" in page and "Scoring" not in page
    with_statement(ws, "For {{only.points}} points.", [{"name": "only", "points": 7, "tests": ["*"]}])
    assert export(ws, "domjudge", "out", "--pass-fail").status == 0
    assert "For 100 points." in (ws.root / "out/problem.html").read_text()


@pytest.mark.parametrize("judge", ["domjudge", "cms"])
@pytest.mark.parametrize("text, named", [("{{sample}}", "{{sample}}"), ("![](missing.png)", "missing.png")])
def test_a_statement_with_a_mistake_is_not_left_out(ws, judge, text, named):
    with_statement(ws, text)
    finished = export(ws, judge, "out", "--pass-fail")
    assert finished.status == 2 and named in finished.err and not (ws.root / "out").exists()


def test_a_contest_has_each_package_and_the_judges_list(ws):
    ws.config["title"] = "Spring: round 1"
    half = {"file": ws.write("half.py", "print(3)\n"), "expect": {"one": "AC", "two": "WA"}}
    for name in ["Two-Sum", "again"]:
        ws.problem(name=name, checker="tokens" if name == "again" else "ignore-case", subtasks=HALVES,
                   solutions=[ws.write("a.py", ADD), half])
    assert ws.grader("export", "--format", "domjudge", "--pass-fail", "--out", "dom").status == 0
    assert sorted(files_in(ws.root / "dom")) == ["again.zip", "problems.yaml", "twosum.zip"]
    assert "submissions/wrong_answer/half.py" in zipfile.ZipFile(ws.root / "dom/again.zip").namelist()
    assert totals(ws.run("--problem", "dom/twosum.zip")) == {"a": 100, "half": 0}
    ws.config["defaults"] = {"checker": "line-tokens"}
    for name in ["Two-Sum", "again"]:
        del ws.config["problems"][name]["checker"]
    ws.save_config()
    assert ws.grader("export", "--format", "cms", "--out", "cms").status == 0
    listed = (ws.root / "cms/contest.yaml").read_text()
    assert '"Spring: round 1"' in listed and '["Two_Sum", "again"]' in listed
    assert totals(ws.run("--problem", "cms/Two_Sum")) == {"solution": 100, "half": 40}
    ws.problem(name="twosum")
    finished = ws.grader("export", "--format", "kattis", "--out", "clash")
    assert finished.status == 2 and "rename one" in finished.err and not (ws.root / "clash").exists()


@pytest.mark.parametrize("name, source", [
    ("i.c", c_program('char said[99]; puts("ready"); scanf("%90s", said); fprintf(stderr, "got %s\\n", said);'
                      'exit(strcmp(said, "yes") != 0);')),
    ("i.py", 'import sys\nprint("ready")\nsaid = sys.stdin.buffer.readline().strip()\n'
             'sys.stderr.buffer.write(b"got " + said)\nsys.exit(said != b"yes")\n'),
], ids=["c", "python"])
def test_a_cms_manager_needs_one_process_and_says_only_what_cms_can_show(ws, name, source):
    ws.problem({"1": ("1\n", None)}, interactor=ws.write(name, source))
    assert export(ws, "cms", "out").status == 0 and (ws.root / "out/sol").is_dir()
    subprocess.run(["cc", ws.write("alone.c", ALONE), "-o", "alone"], cwd=ws.root, check=True)
    ws.write("input.txt", "1\n")
    for said, outcome, message in [(b"yes", b"1", b"success\nADMIN_MESSAGE: got yes"),
                                   (b"\xff\x01%s", b"0", b"wrong\nADMIN_MESSAGE: got \\xff\\x01%s")]:
        done = subprocess.run(["./alone", "out/check/manager", ws.write("from", said + b"\n"), ws.write("to", "")],
                              cwd=ws.root, env={"PATH": "/usr/bin:/bin"}, capture_output=True, timeout=60)
        assert (done.returncode, done.stdout, done.stderr) == (0, outcome + b"\n", b"translate:" + message + b"\n")
        assert (ws.root / "to").read_text() == "ready\n" and not list(ws.root.glob("adapter-*"))
