"""grader export: scoring, checkers, refusals, and where the package goes."""
import os
import zipfile

import pytest

from exports import JUDGES, export, read_back, refusal, round_trip, totals
from harness import c_program, c_sum, files_in
from test_kattis import GROUPED, LEGACY_GROUPS, LIMIT, MODERN, TWO_PASSES, kattis
from test_polygon import polygon

TESTS = {name: (f"{n} 0\n", f"{n}\n") for n, name in enumerate(["sample-1", "a-1", "a-2", "b-1", "b-2"])}

# The output's second word is a share of the credit, in percent.
CHECKERS = {
    "testlib": c_program(
        'int found, wanted, share = 100;\nif (fscanf(fopen(argv[3], "r"), "%d", &wanted) != 1) return 3;\n'
        'if (fscanf(fopen(argv[2], "r"), "%d %d", &found, &share) < 1 || found != wanted) return 1;\n'
        'if (share < 100) return fprintf(stderr, "points %g\\n", share / 10.0), 7;'),
    "kattis": "import sys\nfound = sys.stdin.read().split() + ['100']\n"
              "if found[0] != open(sys.argv[2]).read().strip(): sys.exit(43)\n"
              "open(sys.argv[3] + 'score.txt', 'w').write(str(int(found[1]) / 10))\nsys.exit(42)\n",
    "cms": "import sys\nfound = open(sys.argv[3]).read().split() + ['100']\n"
           "print(int(found[1]) / 100 if found[0] == open(sys.argv[2]).read().strip() else 0)\n",
}


def listed(ws, **outputs):
    """Solutions in C that print the sum, unless their condition on `a` holds. Nothing is expected of the others."""
    solutions = [ws.write("right.c", c_sum())]
    for name, (condition, text) in outputs.items():
        source = c_sum(before=f'if ({condition}) return printf("{text}\\n", a), 0;')
        solutions.append({"file": ws.write(f"{name}.c", source), "expect": ["AC", "PC", "WA"]})
    return solutions


def checker(ws, protocol):
    file = ws.write("check.c" if protocol == "testlib" else f"check_{protocol}.py", CHECKERS[protocol])
    return {"file": file, "protocol": protocol, **({} if protocol == "cms" else {"max_score": 10})}


def subtask(name, points, **more):
    return {"name": name, "points": points, "tests": [f"{name}-*"], **more}


def test_partial_credit_in_every_protocol_and_kind_of_scoring(ws):
    solutions = listed(ws, half=("a % 2", "%ld 50"), wrong=("a == 3", "-%ld"))
    subtasks = [subtask("sample", 0), subtask("a", 40), subtask("b", 60, scoring="sum")]
    for protocol in CHECKERS:
        ws.problem(TESTS, checker=checker(ws, protocol), subtasks=subtasks, solutions=solutions)
        round_trip(ws, {"right": 100, "half": 65, "wrong": 70})

    def scored(**more):
        ws.problem(TESTS, checker=checker(ws, "cms"), solutions=solutions,
                   subtasks=[subtask("sample", 0), subtask("a", 40.5, **more), subtask("b", 59.5, **more)])

    scored(scoring="product")
    round_trip(ws, {"right": 100, "half": 50, "wrong": 40.5}, ["cms"])
    assert "product of partial credits" in refusal(ws, "kattis-legacy")
    scored(scoring="max")
    round_trip(ws, {"right": 100, "half": 100, "wrong": 100}, ["kattis-legacy"])
    assert "by max" in refusal(ws, "cms")
    assert "40.5 points" in refusal(ws, "kattis")


def test_requirements_thresholds_and_rounding(ws):
    solutions = listed(ws, early=("a == 1", "-%ld"), late=("a == 4", "-%ld"))
    subtasks = [subtask("sample", 0), subtask("a", 40), subtask("b", 60, requires=["a"])]
    ws.problem(TESTS, checker="tokens", subtasks=subtasks, solutions=solutions)
    round_trip(ws, {"right": 100, "early": 0, "late": 40}, JUDGES[:2])
    assert not (ws.root / "kattis/p/output_validator").exists()

    ws.problem(TESTS, checker=checker(ws, "cms"), subtasks=subtasks, solutions=solutions)
    assert 'subtask "b" requires "a"' in refusal(ws, "cms")
    round_trip(ws, {"right": 100, "early": 0, "late": 40}, ["cms"], arguments=["--no-partial-credit"])
    broken_promise = ws.run("--problem", "cms/p", ws.write("half.c", c_sum(after='puts("50");')))
    assert broken_promise.status == 2 and "partial credit" in broken_promise.out

    costs = listed(ws, cheap=("1", "%ld 20"), dear=("1", "%ld 70"))[1:]
    limits = [subtask("sample", 0, threshold=1), subtask("a", 40, threshold=0.8), subtask("b", 60, threshold=0.5)]
    ws.problem(TESTS, checker=checker(ws, "cms"), subtasks=[{**one, "scoring": "threshold"} for one in limits],
               solutions=costs)
    for judge in JUDGES:
        assert totals(read_back(ws, judge, f"{judge}/p")) == {"cheap": 100, "dear": 40}

    ws.problem(TESTS, checker=checker(ws, "cms"), rounding={"decimals": 0, "mode": "down"})
    assert "rounding scores down" in refusal(ws, "cms")
    assert "rounding scores to 0 decimals" in refusal(ws, "kattis")
    ws.problem(TESTS, input_file="in.txt")
    assert "input and output in files" in refusal(ws, "kattis")


def test_an_interactor_with_a_checker_and_one_that_closes_its_output(ws):
    ws.write("talk.py", "import os, sys\nprint(open(sys.argv[1]).read(), flush=True)\nos.close(1)\n"
                        "open(sys.argv[2], 'w').write(input())\n")
    reads_all = c_sum(before="while (getchar() != EOF) {}")
    solutions = listed(ws, half=("a == 1", "%ld 50")) + [ws.write("patient.c", reads_all)]
    ws.problem(TESTS, interactor="talk.py", checker=checker(ws, "testlib"), solutions=solutions)
    round_trip(ws, {"right": 100, "half": 50, "patient": 100}, ["kattis"])
    assert "a checker that follows an interactor" in refusal(ws, "cms")


def test_a_polygon_package(ws):
    polygon(ws, '<solution tag="accepted"><source path="solutions/old.pas" type="pas.pascalabc"/></solution>', "")
    round_trip(ws, {"main": 100, "two": 10, "five": 30}, problem="pack")
    wrong = ws.write("kattis/p/data/secret/3-hard/03.in", "1 1\n")
    assert "is not valid" in ws.run("--problem", "kattis/p").err, wrong


def test_a_kattis_package(ws):
    files = {"submissions/accepted/right.c": c_sum(), "submissions/other/last.c": c_sum("a == 5 ? 0 : a + b"),
             "problem_statement/problem.en.tex": "\\includegraphics{map}\n", "problem_statement/map.png": "picture",
             "problem_statement/solution.tex": "editorial", "attachments/tool.py": "", ".timelimit": "1"}
    kattis(ws, "type: scoring\n", {**LEGACY_GROUPS, **files}, GROUPED)
    round_trip(ws, {"right": 100, "last": 65}, problem="pack")
    assert export(ws, "samples", "public", problem="pack").status == 0
    assert set(files_in(ws.root / "public")) == {"problem.en.tex", "map.png", "tool.py", "tests/sample-1.in",
                                                 "tests/sample-1.out"}
    ws.write("pack/data/secret/b/testdata.yaml", "accept_score: 35\nreject_score: 1\ngrader_flags: sum always_accept")
    assert "tree of groups" in refusal(ws, "kattis", problem="pack")


@pytest.mark.parametrize("text, parts", [
    (r"Print any \emph{solution}, in \textcolor{red}{solution} order.", set()),
    (r"\input{part} \illustration{0.3}{figure}{A solution}", {"part.tex", "figure.pdf"}),
    (r"\includegraphics[width=0.5\textwidth]{figure} \myfigure{map}", {"figure.pdf", "map.png"}),
])
def test_a_statement_brings_what_it_loads_and_never_the_editorial_beside_it(ws, text, parts):
    beside = ["solution.tex", "solution.pdf", "part.tex", "figure.pdf", "map.png"]
    kattis(ws, "", {"problem_statement/problem.tex": text, **{f"problem_statement/{name}": name for name in beside}})
    assert export(ws, "samples", "public", problem="pack").status == 0
    assert set(files_in(ws.root / "public")) & set(beside) == parts


def test_attachments_that_share_a_name_keep_their_folders(ws):
    files = {ws.write(f"given/{name}", name): name for name in ["small/01.in", "large/01.in", "large/02.in"]}
    ws.problem(TESTS, attachments=list(files))
    for kind, folder, separator in [("samples", "", "/"), ("cms", "att", "-"), ("kattis", "attachments", "-")]:
        assert export(ws, kind, f"{kind}/p").status == 0
        for name in files.values():
            assert (ws.root / kind / "p" / folder / name.replace("/", separator)).read_text() == name


def test_an_attachment_from_outside_the_package_is_left_out_with_a_note(ws):
    kattis(ws, "", {"attachments/tool.py": ""})
    (ws.root / "pack/attachments/key.txt").symlink_to(ws.root / ws.write("private.txt", "private"))
    finished = export(ws, "samples", "public", problem="pack")
    assert finished.status == 0 and "key.txt is not handed to contestants: it lies outside" in finished.err
    assert {"tool.py", "key.txt"} & set(files_in(ws.root / "public")) == {"tool.py"}


def test_several_passes(ws):
    files = {"output_validator/check.py": TWO_PASSES.format(endless=False) + "# no score\n",
             "submissions/accepted/right.c": c_sum(), "submissions/wrong_answer/once.c": c_sum("a + 10")}
    kattis(ws, MODERN + LIMIT + "type: multi-pass\n", files)
    round_trip(ws, {"right": 100, "once": 0}, ["kattis"], problem="pack")
    assert (ws.root / "kattis/p/output_validator/adapter.c").exists()
    assert "several passes" in refusal(ws, "kattis-legacy", problem="pack")


def test_a_cms_task_with_a_validator_that_reads_a_file(ws):
    for name, text in {
        "task.yaml": "name: sum\ntitle: Sum\ntime_limit: 1\nmemory_limit: 64\ninfile: ''\noutfile: ''\n",
        "gen/GEN": "#ST: 30\n1\n#ST: 70\n50\n",
        "gen/generator.py": "import sys\nprint(sys.argv[1], 1)\n",
        "gen/validator.py": "import sys\nassert int(open(sys.argv[1]).read().split()[0]) <= 10 ** int(sys.argv[2])\n",
        "sol/grader.c": c_sum("add(a, b)", prelude='#ifdef EVAL\n#include "sum.h"\n#else\n#error\n#endif'),
        "sol/sum.h": "long add(long, long);\n",
        "sol/solution.c": '#include "sum.h"\nlong add(long a, long b) { return a + b; }\n',
        "sol/small.c": "// @check-accepted: 1\nlong add(long a, long b) { return 2; }\n",
    }.items():
        ws.write("task/" + name, text)
    wanted = {"solution": 100, "small": 30}
    for judge in ("kattis", "cms"):
        finished = export(ws, judge, judge, problem="task")
        assert finished.status == 0, finished
        assert totals(ws.run("--problem", judge)) == wanted
    ws.write("kattis/data/secret/1/000.in", "11 1\n")
    assert "is not valid" in ws.run("--problem", "kattis").err


def test_programs_bring_their_headers(ws):
    ws.write("lib/deep/add.h", '#include "../parts/plus.c"\n')
    ws.write("lib/parts/plus.c", "static long add(long a, long b) { return a + b; }\n")
    ws.write("helper.py", "def add(a, b):\n    return a + b\n")
    solutions = [
        ws.write("my solution.c", c_sum("add(a, b)", "#ifndef ONLINE_JUDGE\nabort();\n#endif",
                                        prelude="#include <deep/add.h>")),
        ws.write("two.py", "import helper\nprint(helper.add(*map(int, input().split())))\n"),
    ]
    ws.problem(checker="line-tokens", include_dirs=["lib"], solutions=solutions)
    assert "two.py is left out" in export(ws, "cms", "cms").err
    assert totals(ws.run("--problem", "cms")) == {"solution": 100}
    ws.problem(checker="tokens", include_dirs=["lib"], solutions=solutions)
    assert totals(read_back(ws, "kattis", "out")) == {"my-solution": 100, "two": 100}
    sources = list((ws.root / "out/submissions/accepted/my-solution").glob("*.c"))
    assert ws.shell(f"cc {sources[0]} -o plain && echo 1 2 | ./plain").out == "3\n" and len(sources) == 1


def test_the_same_bytes_twice_and_nothing_overwritten(cold, tmp_path):
    ws = cold
    ws.problem(TESTS, checker=checker(ws, "testlib"), solutions=listed(ws))
    elsewhere = {"GRADER_CACHE_DIR": str(tmp_path / "other"), "TZ": "Asia/Tokyo"}
    for judge in ("kattis", "cms"):
        assert export(ws, judge, f"{judge}.zip").status == export(ws, judge, judge).status == 0
        first = (ws.root / f"{judge}.zip").read_bytes()
        assert export(ws, judge, f"{judge}.zip", env=elsewhere).status == 0
        assert (ws.root / f"{judge}.zip").read_bytes() == first
        with zipfile.ZipFile(ws.root / f"{judge}.zip") as archive:
            assert {name: archive.read(name) for name in archive.namelist()} == files_in(ws.root / judge)
            assert any(entry.external_attr >> 16 & 0o100 for entry in archive.infolist())
    assert totals(ws.run("--problem", "kattis.zip")) == {"right": 100}

    os.remove(ws.root / "testdata/p/b-2.in")
    os.remove(ws.root / "testdata/p/b-2.out")
    assert export(ws, "kattis", "kattis").status == 0
    assert not list((ws.root / "kattis").rglob("*b-2*"))
    for out, own in [("kattis", "kattis/problem.yaml"), ("cms", "cms/.git/HEAD"), ("a.zip", "a.zip"), ("f", "f")]:
        ws.write(own, "mine")
        before = files_in(ws.root)
        finished = export(ws, "kattis", out)
        assert finished.status == 2 and own in finished.err and files_in(ws.root) == before
    assert "among the problem's own files" in export(ws, "kattis", "testdata/p/out").err


def test_contestants_get_nothing_secret(ws):
    ws.write("stub.py", "import solution\nprint(solution.add(*map(int, input().split())))\n")
    secret = ws.write("solution.py", "def add(a, b):\n    return a + b\n")
    settings = {"stubs": {"python": "stub.py"}, "reference": secret, "statement": ws.write("text.md", "# Sum\n"),
                "checker": checker(ws, "cms"), "samples": ["sample-*", "a-*"], "hidden": ["a-2"]}
    ws.problem(TESTS, **settings)
    assert export(ws, "samples", "public").status == 0
    tests = {f"tests/{name}{extension}" for name in ("sample-1", "a-1") for extension in (".in", ".out")}
    kit = {"config.json", "python/stub.py", "checker/check_cms.py"}
    assert set(files_in(ws.root / "public")) == {"text.md"} | kit | tests
    for attachment in (secret, "testdata/p/b-1.out"):
        ws.problem(TESTS, **settings, attachments=[attachment])
        assert "would give away" in refusal(ws, "samples")


def test_a_markdown_statement_becomes_latex(ws):
    text = "# Sum\n\nAdd $a_1$ ≤ 100% of `x_y` & \\\\input{z}.\n\n## Input\n\n| A | B |\n|---|---|\n| 1 | *2* |\n"
    ws.problem(checker="tokens", title='A "#1" \\ sum', statement=ws.write("text.md", text), solutions=listed(ws))
    assert export(ws, "kattis-legacy", "old").status == export(ws, "kattis", "new").status == 0
    assert (ws.root / "old/problem_statement/problem.en.tex").read_text() == (
        '\\problemname{A "\\#1" \\textbackslash{} sum}\n\n'
        "Add $a_1$ $\\le$ 100\\% of \\texttt{x\\_y} \\& \\textbackslash{}input\\{z\\}.\n\n\\section*{Input}\n\n"
        "\\begin{tabular}{ll}\n{}A & B \\\\\n\\hline\n{}1 & \\emph{2} \\\\\n\\end{tabular}\n")
    assert files_in(ws.root / "new/statement") == files_in(ws.root / "old/problem_statement")
    assert 'A "#1" \\ sum' in ws.grader("run", "--problem", "new").out
