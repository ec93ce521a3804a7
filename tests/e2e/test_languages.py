"""The built-in languages, the "languages" key, named files, extra sources and toolchains in odd places."""
import shutil
import subprocess
import sys

import pytest

from dialects import DIALECTS, ONE_TEST, PATIENT, require
from harness import c_program, c_sum, first_failure, verdicts
from machines import path_with, script

PYTHON_SUM = "print(sum(map(int, input().split())))\n"
PASCAL_UNIT = """unit solution;
interface function add(a, b: longint): longint;
implementation function add(a, b: longint): longint; begin add := a + b end;
end."""


def assert_accepted(result):
    assert result["verdict"] == "AC", result


@pytest.mark.parametrize("language", DIALECTS)
def test_verdicts(ws, language):
    require(language)
    _, extension, source = DIALECTS[language]
    expected = {"plain": "AC", "deep": "AC", "garbage": "AC", "crash": "RE", "hoard": "MLE"}
    if "huge" in source:
        expected["huge"] = "MLE"
    ws.problem({word: (word + "\n", "ok\n") for word in expected}, time_limit_ms=PATIENT, memory_limit_mib=128)
    result = ws.judge(source, "--all", name="my solution" + extension)
    assert (result["language"], verdicts(result)) == (language, expected), result


@pytest.mark.parametrize("language", DIALECTS)
def test_compile_errors_name_the_users_file(ws, language):
    require(language)
    ws.problem()
    name = "mine/wrong" + DIALECTS[language][1]
    result = ws.judge("<?php package main\n) (\n", name=name)
    assert result["verdict"] == "CE" and name in result["message"] and "_src" not in result["message"], result


@pytest.mark.parametrize(
    "source",
    [
        "package a.b;\n/* public class Decoy { */ class Helper {} public final class Real { MAIN }",
        "class Helper { String s = \"public class Decoy {\"; char c = '{'; } class Second { MAIN }",
    ],
)
def test_java_classes_may_have_any_name(ws, source):
    require("java")
    ws.problem(ONE_TEST, time_limit_ms=PATIENT)
    main = "public static void main(String... a) { System.out.println(3); }"
    assert_accepted(ws.judge(source.replace("MAIN", main), name="1-a.java"))


@pytest.mark.parametrize(
    "language, files",
    [
        ("python", {"a.py": "from lib.three import value\nprint(value)", "lib/three.py": "value = 3"}),
        ("javascript", {"a.js": "console.log(require('./lib/three'))", "lib/three.js": "module.exports = '3'"}),
        (
            "javascript",
            {
                "a.mjs": "import {createInterface} from 'readline';\n"
                "for await (const line of createInterface({input: process.stdin})) console.log('3')"
            },
        ),
        (
            "rust",
            {"a.rs": 'mod three;\nfn main() { println!("{}", three::VALUE); }', "three.rs": "pub const VALUE: u8 = 3;"},
        ),
        (
            "c",
            {"s/a.c": c_program('printf("%d", THREE);', '#include "../lib/three.h"'), "lib/three.h": "#define THREE 3"},
        ),
    ],
)
def test_own_headers_and_modules(ws, language, files):
    require(language)
    ws.problem(ONE_TEST, time_limit_ms=PATIENT)
    names = [ws.write(name, text) for name, text in files.items()]
    assert_accepted(ws.run(names[0]).result)


@pytest.mark.parametrize(
    "language, name, source, extras",
    [
        (
            "c",
            "a.c",
            '#include "add.h"\nint add(int a, int b) { return a + b; }',
            {"add.h": "int add(int, int);", "grader.c": c_sum("add(a, b)", prelude='#include "add.h"')},
        ),
        (
            "python",
            "a.py",
            "def add(a, b): return a + b",
            {"grader.py": "from solution import add\nprint(add(*map(int, input().split())))"},
        ),
        (
            "java",
            "a.java",
            "public class Adder { static int add(int a, int b) { return a + b; } }",
            {
                "grader.java": "class grader { public static void main(String[] a) { "
                "System.out.println(Adder.add(1, 2)); } }"
            },
        ),
        (
            "rust",
            "a.rs",
            "pub fn add(a: u8, b: u8) -> u8 { a + b }",
            {"grader.rs": 'mod solution;\nfn main() { println!("{}", solution::add(1, 2)); }'},
        ),
        (
            "javascript",
            "a.js",
            "exports.add = (a, b) => a + b",
            {"grader.js": "console.log(String(require('./solution').add(1, 2)))"},
        ),
        (
            "csharp",
            "a.cs",
            "class Adder { public static int Add(int a, int b) => a + b; }",
            {"grader.cs": "class Start { static void Main() { System.Console.WriteLine(Adder.Add(1, 2)); } }"},
        ),
        (
            "haskell",
            "a.hs",
            "module Solution where\nadd a b = a + b",
            {"grader.hs": "import Solution\nmain = print (add 1 2)"},
        ),
        ("ocaml", "a.ml", "let add a b = a + b", {"grader.ml": "let () = print_int (Solution.add 1 2)"}),
        ("ruby", "a.rb", "def add(a, b) a + b end", {"grader.rb": "require_relative 'solution'\np add(1, 2)"}),
        (
            "php",
            "a.php",
            "<?php function add($a, $b) { return $a + $b; }",
            {"grader.php": "<?php require 'solution.php'; echo add(1, 2);"},
        ),
        ("pascal", "a.pas", PASCAL_UNIT, {"grader.pas": "uses solution; begin writeln(add(1, 2)) end."}),
    ],
    ids="c python java rust javascript csharp haskell ocaml ruby php pascal".split(),
)
def test_extra_sources_are_built_with_the_solution(ws, language, name, source, extras):
    require(language)
    files = [ws.write(f"stubs/{file}", text) for file, text in {**extras, "grader.kt": "another language"}.items()]
    ws.problem(ONE_TEST, time_limit_ms=PATIENT, extra_sources=files)
    assert_accepted(ws.judge(source, name=f"solutions/{name}"))


def test_a_unit_alone_is_no_program(ws):
    require("pascal")
    ws.problem()
    result = ws.judge(PASCAL_UNIT.replace("solution", "main"), name="a.pas")
    assert result["verdict"] == "CE" and "made no program" in result["message"], result


def test_pypy_collects_before_garbage_counts(ws):
    require("pypy")
    ws.problem(ONE_TEST, time_limit_ms=PATIENT)
    source = "kept = [1] * 12000000\nring = [None] * 100000\nfor i in range(5000000): ring[i % 100000] = (i, [i])\n"
    assert_accepted(ws.judge(source + "print(kept[5] + 2)", name="a.pypy"))


def test_a_sanitizer_build_starts_under_ordinary_limits(ws):
    ws.config["languages"] = {"c": {"flags": ["-fsanitize=address,undefined"]}}
    ws.problem(ONE_TEST, time_limit_ms=PATIENT, memory_limit_mib=128)
    garbage = "for (int i = 0; i < 300; ++i) free(memset(malloc(1 << 20), 1, 1 << 20));"
    assert_accepted(ws.judge(c_sum(before=garbage)))
    overflow = first_failure(ws.judge(c_sum(before="((volatile char*)malloc(4))[4] = 1;")))
    assert overflow["verdict"] == "RE" and "AddressSanitizer" in overflow["stderr"]


def test_a_time_multiplier_applies_to_its_language_only(ws):
    ws.config["languages"] = {"c": {"time_multiplier": 20}}
    ws.problem(ONE_TEST, time_limit_ms=100)
    slow = c_sum(before="while (clock() < CLOCKS_PER_SEC / 4) {}", prelude="#include <time.h>")
    results = [ws.judge(slow, "--language", language) for language in ["c", "cpp"]]
    assert [(result["verdict"], result["time_limit_ms"]) for result in results] == [("AC", 2000), ("TLE", 100)]


def test_an_added_language_gets_every_placeholder(ws):
    ws.config["languages"] = {
        "shell": {
            "extensions": ["SH"],
            "flags": ["-p"],
            "compile": ["cp", "{flags}", "{source}", "{out}/copy"],
            "run": ["sh", "{out}/copy", "{memory_mib}", "{heap_mib}", "{stack_kib}"],
            "environment": {"WORD": "hello"},
        }
    }
    ws.problem({"1": ("", "hello 256 192 262144\n")})
    result = ws.judge('echo "$WORD" "$@"', name="a.sh")
    assert (result["verdict"], result["language"]) == ("AC", "shell"), result


@pytest.mark.parametrize(
    "code, verdict, words",
    [
        ('freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);', "AC", ""),
        ('freopen("sum.in", "r", stdin);', "WA", "did not write sum.out"),
        ('freopen("sum.out", "w", stdout);', "RE", "status 9"),
        ('freopen("sum.in", "r", stdin); mkdir("sum.out", 0700);', "WA", "did not write sum.out"),
        ('freopen("sum.out", "w", stdout); for (int i = 0; i < 9000; ++i) printf("%999d", i);', "OLE", "1 MiB"),
    ],
)
def test_named_input_and_output_files(ws, code, verdict, words):
    ws.problem(input_file="sum.in", output_file="sum.out", output_limit_mib=1)
    source = c_program(
        code + 'int a, b; if (scanf("%d %d", &a, &b) != 2) return 9; printf("%d", a + b);', "#include <sys/stat.h>"
    )
    test = ws.judge(source)["tests"][0]
    assert test["verdict"] == verdict and words in test["message"]


@pytest.mark.parametrize(
    "language, tool, source",
    [
        ("python", "python3", PYTHON_SUM),
        ("javascript", "node", "console.log('3')"),
        ("rust", "rustc", 'fn main() { println!("3"); }'),
    ],
)
def test_a_shim_in_the_home_folder_is_resolved_once(cold, tmp_path, language, tool, source):
    require(language)
    manager = tmp_path / "home/.manager"
    script(manager / "shims" / tool, f'echo >> "{manager}/calls"; exec "$(cat "{manager}/version")" "$@"')
    (manager / "version").write_text(shutil.which(tool))
    cold.problem({str(i): ("1 2\n", "3\n") for i in range(3)}, time_limit_ms=PATIENT)
    assert_accepted(cold.judge(source, name="a" + DIALECTS[language][1], env=path_with(manager / "shims")))
    assert (manager / "calls").read_text() == "\n"


def test_a_virtual_environment_keeps_its_packages(ws, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    (packages / "installed.py").write_text("value = 3")
    ws.problem(ONE_TEST, time_limit_ms=PATIENT)
    source = "import installed\nprint(installed.value)"
    assert_accepted(ws.judge(source, name="a.py", env=path_with(tmp_path / "venv/bin")))


def test_a_missing_toolchain_says_what_to_install_and_spares_the_others(ws, tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/gcc").symlink_to(shutil.which("gcc"))
    ws.problem()
    finished = ws.run(ws.write("a.rs", "fn main() {}"), ws.write("a.c", c_sum()), env={"PATH": str(tmp_path / "bin")})
    rust, c = finished.json["results"]
    assert finished.status == 3 and "apt install rustc" in rust["message"] and rust["verdict"] != "CE"
    assert_accepted(c)


def test_a_broken_toolchain_is_not_the_solutions_fault(ws):
    ws.config["languages"] = {"c": {"flags": ["-no-such-flag"]}}
    ws.problem()
    finished = ws.run(ws.write("a.c", c_sum()))
    assert finished.status == 3 and finished.result["verdict"] != "CE" and "-no-such-flag" in finished.result["message"]


WHOLE_LIBRARY = "#include <bits/stdc++.h>\n"
VECTOR_SUM = "int main() { std::vector<long> v(2); std::cin >> v[0] >> v[1]; std::cout << v[0] + v[1] + EXTRA; }\n"


@pytest.fixture(scope="module")
def telling_compiler(tmp_path_factory):
    """A g++ whose programs say on standard error whether a precompiled header went into them."""
    folder = tmp_path_factory.mktemp("tools") / "bin"
    real = shutil.which("g++")
    script(
        folder / "g++",
        f"""case "$*" in *c++-header*) exec {real} "$@";; esac
        {real} -H "$@" 2>log; status=$?
        grep -v '^[.!]' log >&2
        [ $status = 0 ] && grep -q '^! ' log || exit $status
        echo 'int write(int, const void*, long); __attribute__((constructor)) void tell() {{ write(2, "used", 4); }}' |
            {shutil.which("gcc")} -x c -c - -o tell.o && exec {real} "$@" tell.o""",
    )
    return path_with(folder)


@pytest.mark.parametrize(
    "source, verdict, uses_header",
    [
        (WHOLE_LIBRARY + "#define EXTRA 0\n" + VECTOR_SUM, "AC", True),
        ("// again\n" + WHOLE_LIBRARY * 2 + "#define EXTRA 0\n" + VECTOR_SUM, "AC", True),
        (WHOLE_LIBRARY + VECTOR_SUM, "CE", False),
        ("#define NDEBUG\n" + WHOLE_LIBRARY + "#define EXTRA (assert(false), 0)\n" + VECTOR_SUM, "AC", False),
    ],
)
def test_a_precompiled_header_never_changes_what_compiles(ws, telling_compiler, source, verdict, uses_header):
    ws.problem()
    ws.judge(WHOLE_LIBRARY + "int main() {}", name="first.cpp", env=telling_compiler)
    result = ws.judge(source, name="a.cpp", env=telling_compiler)
    assert result["verdict"] == verdict
    assert any(test.get("stderr") == "used" for test in result["tests"]) == uses_header


@pytest.mark.parametrize(
    "source, verdict",
    [
        ("int missing(); int unused() { return missing(); } int main() {}", "CE"),
        (c_sum(prelude='extern "C" int __libc_stack_end; int __libc_stack_end = 1;'), "AC"),
    ],
)
def test_static_linking_never_changes_what_compiles(ws, source, verdict):
    ws.problem()
    assert ws.judge(source, name="a.cpp")["verdict"] == verdict
