"""A program gets a test's own bytes, and a second run with a last newline if it needs one."""
from exports import export
from harness import c_program, files_in, verdicts

COUNTS_BYTES = c_program('int n = 0; while (getchar() != EOF) ++n; printf("%d\\n", n);')
NEEDS_NEWLINE = c_program(
    "int n = 0; for (int c; (c = getchar()) != '\\n'; ++n) if (c == EOF) return 1;\n" 'printf("%d\\n", n);'
)
ECHO = c_program("for (int c; (c = getchar()) != EOF;) putchar(c);")


def test_either_run_may_pass_also_from_the_cache(ws):
    tests = {"own": ("abc", "3"), "added": ("abc", "4"), "neither": ("abc", "5"), "whole": ("abc\n", "5")}
    tests["cleaned"] = ("\ufeffa\r\nb".encode("utf-16-le"), "3")
    tests["large"] = ("a" * 200_000, "200001")
    ws.problem(tests, solutions=[ws.write("count.c", COUNTS_BYTES)])
    wanted = {name: "WA" if answer == "5" else "AC" for name, (_, answer) in tests.items()}
    for arguments in ([], [], ["count.c"]):
        result = ws.run("--all", *arguments).result
        assert verdicts(result) == wanted
    assert 'found "3"' in next(test["message"] for test in result["tests"] if test["name"] == "neither")


def test_a_named_input_file_has_the_same_bytes(ws):
    ws.problem({"1": ("abc", "3"), "2": ("abc", "4")}, input_file="in.txt")
    source = COUNTS_BYTES.replace("int n = 0;", 'int n = 0; if (!freopen("in.txt", "r", stdin)) return 1;')
    assert ws.judge(source)["verdict"] == "AC"


def test_a_reference_gets_the_own_bytes_first_and_generate_completes_them(ws):
    ws.problem({"1": ("abc", None)}, reference=ws.write("count.c", COUNTS_BYTES))
    assert ws.judge(c_program('puts("3");'))["verdict"] == "AC"
    assert ws.grader("generate", "--problem", "p", "--out", "made").status == 0
    assert [files_in(ws.root / "made")[name] for name in ("1.in", "1.out")] == [b"abc\n", b"4\n"]
    ws.write("count.c", NEEDS_NEWLINE)
    assert ws.judge(c_program('puts("3");'))["verdict"] == "AC"


def test_the_problems_own_programs_may_insist_on_the_newline(ws):
    strict = "import sys\nif not open(sys.argv[1]).read().endswith('\\n'): exit(3)\n"
    ws.problem(
        {"1": ("7", "7")},
        spec=ws.write("p.spec", "n: 1..9\n"),
        validator=ws.write("valid.c", NEEDS_NEWLINE),
        checker=ws.write("check.py", strict),
    )
    assert ws.judge(ECHO)["verdict"] == "AC"
    ws.problem({}, interactor=ws.write("talk.py", strict + "exit(input() != '7')"))
    assert [ws.judge(c_program(f'puts("{said}");'))["verdict"] for said in (7, 8)] == ["AC", "WA"]


def test_verify_lets_the_reference_pass_on_either(ws):
    ws.problem({"1": ("abc", "3"), "2": ("abcd", "5")}, reference=ws.write("count.c", COUNTS_BYTES))
    assert ws.grader("verify").status == 0
    ws.write("testdata/p/2.out", "6")
    assert "contradicts the answer of test 2" in ws.grader("verify").out


def test_bytes_forgives_nothing_here_or_in_an_export(ws):
    outputs = {"same": "hi", "added": "hi\\n", "mark": "\\xef\\xbb\\xbfhi"}
    tests = {name: (text + "\n", "hi") for name, text in outputs.items()}
    tests.update(lacking=("hi\n", "hi\n"), crlf=("hi\\r\\n\n", "hi\n"), cleaned=("hi\\n\n", "\ufeffhi\r\n"))
    ws.problem(tests, checker="bytes")
    source = "import sys; sys.stdout.buffer.write(eval(f\"b'{input()}'\"))"

    def passed(*arguments):
        result = ws.judge(source, "--all", *arguments, name="a.py")
        return [name for name, verdict in verdicts(result).items() if verdict == "AC"]

    assert passed() == ["cleaned", "same"] and len(passed("--checker", "exact")) == len(tests)
    assert export(ws, "cms", "out").status == 0
    assert passed("--problem", "out") == ["001", "005"]
