"""Plain folders of tests, zip files, and what all packages have in common."""
import stat
import struct
import zipfile

import pytest

from harness import c_program, c_sum, files_in, scores, verdicts
from test_kattis import kattis


@pytest.mark.parametrize(
    "given, answer",
    [
        ("{}.in", "{}.out"),
        ("{}.in", "{}.ans"),
        ("in/{}.txt", "out/{}.txt"),
        ("input{}.txt", "output{}.txt"),
        ("input/input{}.txt", "output/output{}.txt"),
        ("0{}", "0{}.a"),
        ("{}.in.txt", "{}.out.txt"),
        ("in/answer_x{}.txt", "out/answer_x{}.txt"),
        ("in/{}.in", "out/{}.out"),
        ("sum.in.{}a", "sum.out.{}a"),
        ("{}-sum.in", "{}-sum.ok"),
        ("sum.0{}.in", "sum.0{}.sol"),
        ("Test0{}/SUM.INP", "Test0{}/SUM.OUT"),
        ("ts{}_input.txt", "ts{}_output.txt"),
        ("I.{}", "O.{}"),
        ("a.in{}", "a.out{}"),
    ],
)
def test_common_namings(ws, given, answer):
    for number in (2, 9):
        ws.write("my tests/" + given.format(number), f"{number} 1\n")
        ws.write("my tests/" + answer.format(number), "3\n")
    ws.write("my tests/README.md", "not a test")
    before = files_in(ws.root / "my tests")
    assert list(verdicts(ws.judge(c_sum(), "--problem", "./my tests")).values()) == ["AC", "WA"]
    repeat = ws.grader("run", "solution.c", "--problem", "./my tests").out.split("repeat: ")[1].splitlines()[0]
    assert ws.shell(repeat).status == 1 and files_in(ws.root / "my tests") == before


@pytest.mark.parametrize("folder", ["test", "tests"])
def test_the_folder_that_is_here_is_used_and_subfolders_are_subtasks(ws, folder):
    for name, answer in {"sample/1": 3, "easy/1": 3, "easy/2": 3, "hard/1": 4}.items():
        ws.write(f"{folder}/{name}.in", "1 2\n")
        ws.write(f"{folder}/{name}.out", f"{answer}\n")
    assert scores(ws.judge(c_sum())) == {"easy": ("AC", 50), "hard": ("WA", 0), "sample": ("AC", 0)}


@pytest.mark.parametrize(
    "files, words",
    [
        (["1.in"], "has no answer"),
        (["1.in", "1.out", "2.out"], "an answer without an input"),
        (["notes.md", "plan.ok"], "no tests"),
    ],
)
def test_what_cannot_be_judged_is_named(ws, files, words):
    for name in files:
        ws.write("t/" + name, "1 2\n")
    finished = ws.grader("run", ws.write("a.c", c_sum()), "--problem", "t")
    assert finished.status == 2 and words in finished.err


def test_of_two_answers_none_is_guessed(ws):
    files = {"1.in": "1 2", "1.ok": "3", "1.out": "3", "a.in2": "1 1", "a.ans2": "5", "a.out2": "2"}
    for name, content in files.items():
        ws.write("t/" + name, content)
    assert verdicts(ws.judge(c_sum(), "--problem", "t")) == {"1": "AC", "a.2": "WA"}
    ws.write("t/1.out", "4")
    assert "already has 1.ok as its answer" in ws.run("solution.c", "--problem", "t").err


def zipped(ws, entries):
    with zipfile.ZipFile(ws.root / "p.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries:
            info = zipfile.ZipInfo(name.rstrip("@"))
            info.external_attr = ((stat.S_IFLNK if name.endswith("@") else stat.S_IFREG) | 0o644) << 16
            archive.writestr(info, content)
    return "p.zip"


def test_a_zipped_package_is_judged_and_leaves_nothing_behind(cold):
    kattis(cold, "", {"submissions/accepted/틀림.c": c_sum("a")})
    entries = [
        *(("pack/" + name, content) for name, content in files_in(cold.root / "pack").items()),
        ("pack/data/secret/link.in@", "1.in"),
        ("pack/data/secret/link.ans@", "1.ans"),
    ]
    finished = cold.grader("run", "--problem", zipped(cold, entries), "--time-limit-ms", 1000, env={"LC_ALL": "C"})
    assert finished.status == 1 and "4 tests" in finished.out and not list((cold.cache / "scratch").iterdir())
    again = cold.shell(finished.out.split("repeat: ")[1].splitlines()[0])
    assert again.status == 1 and "틀림.c: WA" in again.out


@pytest.mark.parametrize(
    "entries",
    [
        [("../../../../../escaped", "x")],
        [("{root}/escaped", "x")],
        [("a\\..\\..\\escaped", "x")],
        [("1.in@", "{root}/secret"), ("1.out", "")],
        [("up@", "{root}"), ("up/escaped", "x")],
        [("here@", "."), ("1.in@", "here/../outside")],
    ],
)
def test_an_entry_that_escapes_is_refused(cold, entries):
    cold.write("secret", "1 2\n")
    archive = zipped(cold, [(name.format(root=cold.root), text.format(root=cold.root)) for name, text in entries])
    finished = cold.grader("run", cold.write("a.c", c_sum()), "--problem", archive)
    assert finished.status == 2 and finished.err.startswith("p.zip: error: the ")
    assert not list(cold.root.parent.rglob("escaped"))


def test_an_archive_that_is_too_large_or_damaged_is_refused(ws):
    content = bytearray((ws.root / zipped(ws, [(f"{i}.in", "x") for i in range(3)])).read_bytes())
    for signature, offset in [(b"PK\x01\x02", 24), (b"PK\x03\x04", 22)]:
        for start in (at for at in range(len(content)) if content.startswith(signature, at)):
            struct.pack_into("<I", content, start + offset, 2**31 - 1)
    assert "limit of 4 GiB" in ws.grader("list", "--problem", ws.write("huge.zip", bytes(content))).err
    assert "not a readable zip" in ws.grader("list", "--problem", ws.write("cut.zip", bytes(content[:60]))).err


def test_a_packages_own_programs_are_confined_but_a_workspaces_are_not(ws):
    secret = ws.root / ws.write("secret.h", "42")
    attempts = c_program(
        f'int reached = (fopen("{secret}", "r") != 0) + (fopen("{secret}.new", "w") != 0) + '
        "(socket(AF_INET, SOCK_STREAM, 0) >= 0);\n"
        'fprintf(stderr, "reached %d", reached); return 1;\n'
        '#if 0\n#include "../../secret.h"\n;\n#endif',
        "#include <sys/socket.h>",
    )
    kattis(ws, "", {"input_validators/v.c": attempts.replace("#if 0", "#if 1")})
    assert "withheld" in ws.grader("run", "--problem", "pack").err
    ws.write("pack/input_validators/v.c", attempts)
    assert "reached 0" in ws.grader("run", "--problem", "pack").err
    ws.problem(validator="pack/input_validators/v.c")
    assert "reached 3" in ws.grader("run", ws.write("a.c", c_sum())).err
    (ws.root / "pack/data/secret/1.in").unlink()
    (ws.root / "pack/data/secret/1.in").symlink_to(secret)
    assert "outside the package" in ws.grader("run", "--problem", "pack").err


def test_tests_beside_the_file_are_found_and_other_files_there_are_named(ws):
    for name, content in {"1.in": "1 2", "1.out": "3", "2.input": "5 5"}.items():
        ws.write("c/test/" + name, content)
    finished = ws.grader("run", ws.write("c/a.c", c_sum()))
    assert finished.status == 0 and "not taken for tests: 2.input" in finished.out


def test_sources_whose_saved_tests_share_only_a_name_are_judged_apart(ws):
    for name, given in {"1": "1", "a/added-1": "2", "b/added-1": "3"}.items():
        ws.write(f"test/{name}.in", given + "\n")
        ws.write(f"test/{name}.out", given + "\n")
    sources = [ws.write(f"{name}.py", f"print(min(int(input()), {most}))") for name, most in [("a", 2), ("b", 3)]]
    assert ws.run(*sources).status == ws.run(*reversed(sources)).status == 0
