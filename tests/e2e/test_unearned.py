"""Passes that were not earned: by a broken checker, a missing stub, lost tests, no evidence or a stale result."""
import os
import signal
import tempfile
from pathlib import Path

import pytest

from dialects import ONE_TEST, PATIENT, require
from harness import SPIN, c_program, c_sum, verdicts
from machines import UnprivilegedWorkspace, processes_of, wait_until

PYTHON_SUM = "print(sum(map(int, input().split())))\n"
RANDOM_PAIR = c_program('srand(atoi(argv[1])); printf("%d %d\\n", rand() % 1000, rand() % 1000);')
IN_FILES = 'freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);'


@pytest.mark.parametrize(
    "language, name, source",
    [
        ("python", "c.py", "import no_such_module"),
        ("python", "c.py", "import threading; threading.Thread(target=lambda: 1 / 0).start()"),
        ("java", "C.java", "public class C { public static void main() {} }"),
        ("java", "C.java", "class C {}"),
        ("javascript", "c.js", "null.x"),
        ("rust", "c.rs", 'fn main() { panic!("no") }'),
    ],
)
def test_a_checker_that_cannot_start_or_dies_is_a_judge_error(ws, language, name, source):
    require(language)
    ws.problem(ONE_TEST, checker=ws.write(name, source))
    finished = ws.run(ws.write("a.c", c_sum()))
    assert (finished.status, finished.result["verdict"]) == (2, "JE"), finished


def test_a_checker_that_quotes_the_output_cannot_be_talked_into_a_score(ws):
    ws.problem(ONE_TEST, checker=ws.write("c.py", "import sys; sys.exit(open(sys.argv[2]).read())"))
    assert ws.judge(c_program('puts("partially correct (1)");'))["verdict"] == "WA"


@pytest.mark.parametrize("protocol, read", [("testlib", "open(a[2], 'rb')"), ("kattis", "sys.stdin.buffer")])
@pytest.mark.parametrize("text", [b"7\r\n", b"7", b"\xef\xbb\xbf7\n"])
def test_a_checker_sees_output_and_answer_cleaned_alike(ws, protocol, read, text):
    answer, accept = (3, 0) if protocol == "testlib" else (2, 42)
    source = f"import sys; a = sys.argv; sys.exit({accept} + ({read}.read() != open(a[{answer}], 'rb').read()))"
    ws.problem({"1": ("", text)}, checker={"file": ws.write("c.py", source), "protocol": protocol})
    assert ws.judge(f"import sys; sys.stdout.buffer.write({text!r})", name="a.py")["verdict"] == "AC"


STUB = c_program('printf("%d\\n", solve());', "int solve(void);")


@pytest.mark.parametrize(
    "settings, words",
    [
        ({"extra_sources": ["stub.c"]}, "python is refused: the problem has a stub only for c"),
        ({"extra_sources": ["stub.h"]}, "python is refused: the problem has a stub only for cpp, c"),
        ({"languages": ["c", "rust"]}, "python is refused: the problem allows only c, rust"),
        ({"extra_sources": ["library.c"]}, ""),
    ],
)
def test_a_language_without_a_stub_is_refused_by_name(ws, settings, words):
    ws.write("stub.c", STUB), ws.write("stub.h", STUB), ws.write("library.c", "// no main() here\nint f;")
    ws.problem(ONE_TEST, **settings)
    ws.write("class/kim/p.py", PYTHON_SUM)
    for result in [ws.run("class/kim/p.py").result, ws.run("--submissions", "class").result]:
        assert result["verdict"] == ("CE" if words else "AC") and words in result.get("message", "")
    stress = ws.grader("stress", "class/kim/p.py", "--from", "1", "--reference", "class/kim/p.py")
    assert stress.status == (2 if words else 0) and words in stress.err


def test_a_link_error_names_the_symbol_in_one_line(ws):
    ws.problem(ONE_TEST, extra_sources=[ws.write("stub.c", STUB)])
    ws.write("class/kim/p.c", "int slove(void) { return 3; }")
    (line,) = [line for line in ws.grader("run", "--submissions", "class").out.splitlines() if "CE:" in line]
    assert "link error" in line and "solve" in line


@pytest.mark.parametrize("mode", [0o000, 0o444, 0o111])
@pytest.mark.parametrize("closed, arguments", [("testdata/p/hard", ["a.c"]), ("class/kim", ["--submissions", "class"])])
def test_a_folder_that_cannot_be_read_is_named(mode, closed, arguments):
    if os.geteuid() != 0:
        pytest.skip("needs root, to become another user")
    with tempfile.TemporaryDirectory() as home:
        ws = UnprivilegedWorkspace(Path(home), "closed")
        ws.problem({"easy/1": ("1 2\n", "3\n"), "hard/1": ("2 2\n", "4\n")})
        for name in ["a.c", "class/kim/p.c", "class/lee/p.c"]:
            ws.write(name, c_sum())
        (ws.root / closed).chmod(mode)
        finished = ws.grader("run", *arguments)
        assert "cannot read this folder" in finished.out + finished.err, finished
        assert finished.status == 2


def test_odd_names_are_judged_or_named(ws):
    ws.problem({"1": ("1 2\n", "3\n"), "#2": ("2 2\n", "5\n"), ".3": ("", ""), ".more/4": ("", "")})
    ws.write("testdata/p/#1.in#", "an editor's copy")
    (ws.root / "testdata/p/gone").symlink_to("nowhere")
    for student in ["#7", ".kim"]:
        ws.write(f"class/{student}/p.c", c_sum())
    finished = ws.run("--submissions", "class", "--all")
    assert verdicts(finished.result) == {"#2": "WA", "1": "AC"}
    assert all(name in " ".join(finished.json["notes"]) for name in [".3.in", ".more", "gone", ".kim"])


def test_a_test_without_an_answer_is_an_error_but_hides_no_other(ws):
    ws.problem({"1": ("1 2\n", "3\n"), "2": ("2 2\n", None), "3": ("3 3\n", "7\n")})
    finished = ws.run(ws.write("a.c", c_sum()))
    assert (finished.status, verdicts(finished.result)) == (2, {"1": "AC", "3": "WA"})
    assert "test 2 has no answer" in finished.err and "Not recorded" in ws.grader("submit", "a.c").out


@pytest.mark.parametrize(
    "generator, reference, words",
    [
        (RANDOM_PAIR, c_program(IN_FILES), "It wrote sum.out"),
        (RANDOM_PAIR, c_program(""), "the reference printed nothing"),
        (c_program('freopen("in.txt", "w", stdout); puts("1 2");'), c_program('puts("0");'), "It wrote in.txt"),
        (c_program('puts("");'), c_program('puts("0");'), "the generator printed nothing"),
        (c_program('printf("%d 1\\n", atoi(argv[1]) % 4);'), c_sum(), "only 4 distinct inputs in 200 cases"),
        (c_program('printf("%ld 1\\n", time(0));', "#include <time.h>"), c_sum(), "its seed"),
    ],
)
def test_a_search_without_evidence_is_no_pass(ws, generator, reference, words):
    files = ["--generator", ws.write("g.c", generator), "--reference", ws.write("r.c", reference)]
    finished = ws.grader("stress", ws.write("a.c", reference), *files, "--cases", 200)
    assert finished.status == 2 and words in finished.err and "No failure" not in finished.out, finished


def test_a_few_inputs_are_enough_if_the_ranges_allow_no_more(ws):
    files = ["--generator", ws.write("g.c", c_program('printf("%s 1\\n", argv[1]);')) + " {1..4}"]
    assert ws.grader("stress", ws.write("a.c", c_sum()), *files, "--reference", "a.c", "--cases", 200).status == 0


@pytest.mark.parametrize("body", [IN_FILES, ""])
def test_a_silent_reference_makes_no_answers(ws, body):
    ws.problem({"1": ("1 2\n", None)}, reference=ws.write("r.c", c_program(body)))
    finished = ws.run("r.c")
    assert finished.status == 2 and "printed nothing" in finished.err


@pytest.mark.parametrize("name", ["plain", "a b", "c#", "a$b", "a:b", "a\\ b", "a\tb"])
@pytest.mark.parametrize("flags", [["-I{}"], ["-I", "{}"], ["-isystem", "{}"]], ids=" ".join)
def test_a_header_behind_a_flag_is_read_and_watched(ws, tmp_path, name, flags):
    first, second = tmp_path / "first", tmp_path / name
    (first / "sub").mkdir(parents=True), (second / "sub").mkdir(parents=True)
    ws.config["languages"] = {"c": {"flags": [flag.format(folder) for folder in [first, second] for flag in flags]}}
    ws.problem(ONE_TEST)
    for folder, offset, expected in [(second, 0, "AC"), (second, 1, "WA"), (first, 0, "AC")]:
        (folder / "sub/k.h").write_text(f"#define K {offset}\n")
        assert ws.judge(c_sum("a + b + K", prelude="#include <sub/k.h>"))["verdict"] == expected


@pytest.mark.parametrize(
    "start, environment",
    [
        ("sys.path.insert(0, '{lib}')", {}),
        ("sys.path.append(os.path.join(os.path.dirname(__file__), '..', 'lib'))", {}),
        ("", {"PYTHONPATH": "{lib}"}),
    ],
)
def test_an_edit_to_a_module_that_a_checker_imports_is_seen(ws, start, environment):
    lib = ws.root / "lib"
    variables = {key: path.format(lib=lib) for key, path in environment.items()}
    ws.config["languages"] = {"python": {"environment": variables}}
    source = f"import os, sys\n{start.format(lib=lib)}\nimport rules\nsys.exit(rules.STATUS)"
    ws.problem(ONE_TEST, checker=ws.write("checkers/c.py", source), solutions=[ws.write("a.c", c_sum())])
    for status, expected in enumerate(["AC", "WA"]):
        ws.write("lib/rules.py", f"STATUS = {status}")
        assert ws.run().result["verdict"] == expected


def test_a_score_is_outdated_once_the_interactor_changes(ws):
    interactor = {"file": ws.write("i.c", c_program('fputs("points 1", stderr); return 7;'))}
    ws.problem(ONE_TEST, interactor=interactor)
    ws.grader("submit", ws.write("a.c", c_program("")))
    assert "outdated" not in ws.grader("status").out
    ws.problem(ONE_TEST, interactor={**interactor, "max_score": 4})
    assert "outdated" in ws.grader("status").out


def test_stress_from_a_test_and_its_replay_use_that_tests_settings(ws):
    ws.write("problem.yaml", "problem_format_version: 2025-09\nname: t\nlimits: {time_limit: 5}\n")
    for group, tolerance in [("a", 0.001), ("b", 0.5)]:
        ws.write(f"data/secret/{group}/test_group.yaml", f"output_validator_args: [float_tolerance, '{tolerance}']")
        ws.write(f"data/secret/{group}/1.in", "1\n"), ws.write(f"data/secret/{group}/1.ans", "1\n")
    ws.write("submissions/accepted/r.c", c_program('puts("1");'))
    mine = ws.write("mine.c", c_program('puts("1.1");'))
    assert ws.grader("stress", mine, "--from", "secret/b/1").status == 0
    for start in ["secret/a/1", "data/secret/a/1.in"]:
        finished = ws.grader("stress", mine, "--from", start, "--json", "-")
        assert finished.status == 1 and ws.shell(finished.json["failure"]["replay"]).status == 1


def test_a_tle_by_the_wall_clock_is_not_cached(ws):
    ws.problem(ONE_TEST, time_limit_ms=20, solutions=[ws.write("a.c", c_program("sleep(9);"))])
    assert [ws.run().result["cached"] for _ in range(2)] == [False, False]


def test_a_kill_from_outside_is_not_cached(cold):
    cold.problem(ONE_TEST, time_limit_ms=PATIENT, solutions=[cold.write("a.c", c_program(SPIN))])
    for _ in range(2):
        with cold.start("run", "--jobs", 1) as grader:
            # It would not be started a second time if the first verdict had been kept.
            wait_until(lambda: "program" in processes_of(cold).values(), seconds=20)
            while grader.poll() is None:
                for pid in [pid for pid, name in processes_of(cold).items() if name == "program"]:
                    try:
                        os.kill(pid, signal.SIGTERM)
                    except ProcessLookupError:
                        pass
            assert grader.returncode == 1


@pytest.mark.parametrize(
    "include, settings",
    [
        ('"../kim/own.h"', {"extra_sources": ["task.h"]}),
        ('"class/kim/own.h"', {"extra_sources": ["task.h"]}),
        ("<kim/own.h>", {"include_dirs": ["class"]}),
        ('"link.h"', {"include_dirs": ["."]}),
    ],
)
def test_a_student_cannot_include_anothers_header(ws, include, settings):
    ws.write("task.h", "")
    ws.problem(ONE_TEST, **settings)
    ws.write("class/kim/own.h", c_sum()), ws.write("class/kim/p.c", '#include "own.h"')
    ws.write("class/lee/p.c", f"#include {include}")
    (ws.root / "class/lee/link.h").symlink_to("../kim/own.h")
    assert [result["verdict"] for result in ws.run("--submissions", "class").json["results"]] == ["AC", "CE"]
