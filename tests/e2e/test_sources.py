"""Right programs, written as people write them."""
import zipfile

import pytest

from dialects import ONE_TEST, PATIENT, require
from harness import c_program
from machines import old_landlock

THREE = "public static void main(String[] a) { System.out.println(3); }"
WRONG = THREE.replace("3", "4")


@pytest.mark.parametrize(
    "files",
    [
        {"a.c": '#ifndef IN\n#define IN\n#include __FILE__\nint main() { puts(K); }\n#else\n#define K "3"\n#endif'},
        {"a.c": '#define NAME "b.h"\n#include NAME', "b.h": c_program('puts("3");')},
        {"a.c": '#include \\\n "b.h"', "b.h": c_program('puts("3");')},
        {"a.c": c_program('FILE* f = tmpfile(); fputs("3", f); rewind(f); putchar(getc(f));')},
        {"a.py": "from lib import (  # why\n a,\n b,\n)\nprint(b.K)", "lib/a.py": "", "lib/b.py": "K = 3"},
        {"a.c": '/* a */ # /* b */ include /* c */ "b.h" // d', "b.h": c_program('puts("3");')},
        {"a.c": 'char q = \'"\', *s = "/*";\n#include "b.h"', "b.h": c_program('puts("3");')},
        {"a.py": "s = '(#'\nif s: import os, b as c\nprint(c.K)", "b.py": "K = 3"},
        {"a.py": "import os, \\\n b\nprint(b.K)", "b.py": "K = 3"},
        {"a.py": "from l.m.n import K\nprint(K)", "l/m/n.py": "from ..b import K", "l/b.py": "K = 3"},
        {"a.py": "from l.m.n import b\nprint(b.K)", "l/m/n.py": "from .. import b", "l/b.py": "K = 3"},
        {"a.py": "from l import *\nprint(b.K)", "l/__init__.py": "__all__ = ['b']", "l/b.py": "K = 3"},
        {"a.py": "print(__import__('b').K)", "b.py": "K = 3"},
        {"a.py": "import queue\nprint(queue.Queue(3).maxsize)", "queue.py": "print(input())"},
        {"a.py": "import sched\nprint(sched.K)", "sched.py": "K = 3"},
        {"Main.java": f"class Helper {{ {WRONG} }} class Main {{ {THREE} }}"},
        {"Sol.java": f"class Main {{ {WRONG} }} class Sol {{ {THREE} }}"},
        {"a.java": f"class A {{ static void main(int x) {{}} }} class B {{ {THREE} }}"},
        {"a.java": f"public class Outer {{ static class Inner {{ {THREE} }} }}"},
    ],
    ids=lambda files: next(iter(files.values()))[:30],
)
def test_sources_as_people_write_them(ws, files):
    main = next(iter(files))
    require({"c": "c", "py": "python", "java": "java"}[main.split(".")[1]])
    ws.problem(ONE_TEST, time_limit_ms=PATIENT)
    for name, text in files.items():
        ws.write(name, text)
    assert ws.run(main).result["verdict"] == "AC"


@pytest.mark.parametrize("limit", [56, 64, 96])
def test_javas_garbage_stays_below_a_small_limit(ws, limit):
    require("java")
    ws.problem(ONE_TEST, time_limit_ms=PATIENT, memory_limit_mib=limit)
    churn = "for (int i = 0; i < 500; i++) (last = new byte[2 << 20])[i] = 1; System.out"
    result = ws.judge(f"class A {{ static byte[] last; {THREE.replace('System.out', churn)} }}", name="A.java")
    assert result["verdict"] == "AC" and result["memory_kib"] < (limit - 3) * 1024


TEXTS = [
    ("CP949", "cp949", "정답입니다"),
    ("Shift_JIS", "cp932", "答えは表示されます"),
    ("GBK", "gbk", "你好"),
    ("GBK", "gbk", "输出最大值"),
    ("Big5", "big5", "成功輸出結果"),
    ("CP1251", "cp1251", "Привет, мир"),
    ("Latin1", "latin-1", "déjà vu, Größe"),
]


@pytest.mark.parametrize("name, codec, text", TEXTS)
def test_the_encoding_of_a_source_is_guessed_and_named(ws, name, codec, text):
    ws.problem({"1": ("", text)})
    finished = ws.run(ws.write("a.py", f'print("{text}")'.encode(codec)))
    assert finished.status == 0 and f"a.py is not UTF-8, and was read as {name};" in finished.json["notes"][0]


def test_the_encoding_can_be_stated(ws):
    ws.problem({"1": ("", "ЖЖ")})
    ws.write("a.py", 'print("ЖЖ")'.encode("koi8-r"))
    assert ws.run("a.py").status == 1 and ws.run("a.py", "--source-encoding", "KOI8-R").json["notes"] == []
    assert ws.run("a.py", "--source-encoding", "klingon").status == 2
    ws.config["source_encoding"] = "koi8-r"
    ws.save_config()
    assert ws.run("a.py").status == 0


@pytest.mark.parametrize("codec, text", [("cp932", "この表"), ("big5", "輸出成功"), ("gbk", "输出错誠")])
def test_a_character_that_ends_like_a_backslash_is_no_backslash(ws, codec, text):
    raw = text.encode(codec)
    assert raw.endswith(b"\\")
    ws.problem({"1": ("", raw + raw + b"\n")})
    assert ws.judge(c_program(f'// {text}\nputs("{text}{text}");').encode(codec))["verdict"] == "AC"


@pytest.mark.parametrize("stated", ["CP949", "Shift_JIS", "Latin1"])
def test_a_comment_never_swallows_the_next_line_however_it_is_read(ws, stated):
    ws.problem(ONE_TEST)
    source = c_program('// 成功\nputs("3");').encode("big5")
    assert ws.judge(source, "--source-encoding", stated)["verdict"] == "AC"


@pytest.mark.parametrize("text, is_noted", [("합계", False), ("합계\\n", True)])
def test_a_guess_on_c_is_named_where_it_decides_about_a_backslash(ws, text, is_noted):
    ws.problem({"1": ("", "합계".encode("cp949"))})
    finished = ws.run(ws.write("a.c", c_program(f'printf("{text}");').encode("cp949")))
    assert finished.status == 0 and any("--source-encoding" in note for note in finished.json["notes"]) == is_noted


def test_a_class_is_read_in_the_stated_encoding_or_each_guess_is_named(ws):
    ws.problem(ONE_TEST)
    name = "Жора".encode("koi8-r")
    with zipfile.ZipFile(ws.root / "class.zip", "w") as archive:
        for file in ["@@@@/x.py", "other/p.py"]:
            archive.writestr(file, "print(3)")
    ws.write("class.zip", (ws.root / "class.zip").read_bytes().replace(b"@@@@", name))
    ws.write("roster.csv", b"id,name\n1," + name + b"\n2,other\n")
    ws.write("files.csv", name + b",p,x.py\n")
    flags = ["--submissions", "class.zip", "--roster", "roster.csv", "--overrides", "files.csv"]

    def guesses(report):
        return sorted(note.split()[0].rstrip(":") for note in report["notes"] if "--source-encoding" in note)

    assert guesses(ws.run(*flags).json) == ["class.zip", "files.csv", "roster.csv"]
    report = ws.run(*flags, "--source-encoding", "KOI8-R").json
    assert guesses(report) == []
    assert {row["student"]: row["score"] for row in report["standings"]} == {"Жора": 100, "other": 100}


def write_package(ws, files):
    ws.write("problem.yaml", "problem_format_version: 2025-09\nname: t\nlimits: {time_limit: 9}\n")
    for name, text in {"data/secret/1.in": "1\n", "data/secret/1.ans": "3\n", **files}.items():
        ws.write(name, text)


def test_a_validator_may_be_a_python_package(ws):
    files = {"__init__.py": "", "__main__.py": "from .codes import OK\nraise SystemExit(OK)", "codes.py": "OK = 42"}
    write_package(ws, {f"output_validator/{name}": text for name, text in files.items()})
    assert ws.run(ws.write("a.py", "")).status == 0


def test_on_an_old_landlock_a_packages_program_signals_only_its_own(ws, tmp_path):
    validator = """import os, subprocess
helper = subprocess.Popen(["sleep", "9"])
helper.kill()
try:
    os.kill(os.getppid(), 0)
except PermissionError:
    exit(42 if helper.wait() == -9 else 43)"""
    write_package(ws, {"output_validator/v.py": validator})
    assert ws.run(ws.write("a.py", ""), env=old_landlock(tmp_path, 5)).status == 0


@pytest.mark.parametrize("output, verdict", [("9000000 0.5000001", "AC"), ("9000001 0.5", "WA"), ("9e6 0.5", "WA")])
def test_float_can_compare_integers_exactly(ws, output, verdict):
    ws.problem({"1": ("", "9000000 0.5\n")}, checker="float:1e-6:exact-integers")
    assert ws.judge(c_program(f'puts("{output}");'))["verdict"] == verdict
    assert ws.run("solution.c", "--checker", "float:1e-6").status == 0
