"""`grader statement`: pages that follow the problem, and that a stranger's statement cannot misuse."""
import html
import re
import subprocess

import pytest

from exports import export

PRINTING = {"GRADER_BROWSER": ""}
PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)
ASKER = 'import sys\nn = open(sys.argv[1]).read().strip()\ninput()\nprint(n, flush=True)\nsys.exit(input() != n)\n'


def render(ws, *arguments, out="page.html", **options):
    return ws.grader("statement", "--out", out, *arguments, **options)


def body(ws, text, tests={"sample-1": ("1 2\n", "3\n")}, **settings):
    ws.problem(tests, statement=ws.write("text/s.md", text), **settings)
    finished = render(ws, "--problem", "p")
    assert finished.status == 0, finished
    return re.search(r"<article.*</article>", (ws.root / "page.html").read_text(), re.DOTALL)[0]


def plain(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"</?x-equation>", "$", markup)))


def pages_of(pdf):
    pages = subprocess.check_output(["pdftotext", pdf, "-"], text=True).split("\f")[:-1]
    return [" ".join(page.split()) for page in pages]


@pytest.mark.parametrize("spec, lines", [
    ("n:1..2e5 m:1..2e5 k:0..n-1", [r"$1 \le n, m \le 2 \cdot 10^{5}$", r"$0 \le k \le n - 1$"]),
    ("a[3]:-2^31..2^31-1 increasing", [r"$-2^{31} \le a_i \le 2^{31} - 1$", r"${a}_1 < {a}_2 < \cdots$"]),
    ("p:-999999999..1000000007; require prime(p)", [r"$-10^{9} + 1 \le p \le 10^{9} + 7$", r"$p\text{ is prime}$"]),
    ("l:1..12345 r:1..12345; require l < r", [r"$1 \le l, r \le 12\,345$", "$l < r$"]),
    ("x:0..10^100 y:(-1|5..9)", [r"$0 \le x \le 10^{100}$", r"$y = -1\text{ or }5 \le y \le 9$"]),
    ("r:-0.50..2.5", [r"$-0.5 \le r \le 2.5$", "$r$ has exactly 2 digits after the point"]),
    ('h:00..23 ~ ":" ~ m:00..59', [r"$00 \le h \le 23$", r"$00 \le m \le 59$"]),
    ('s:[a-z#]{1..9}; require count(s, "a") <= 2',
     [r"$1 \le \lvert s \rvert \le 9$", "$s$ consists of a–z, #",
      r"$\text{the number of }\texttt{a}\text{ in }s \le 2$"]),
    ("n:2..9; tree n as u v; require v == u + 1",
     [r"$2 \le n \le 9$", r"$1 \le u, v \le n$", "$v = u + 1$", "The edges form a tree"]),
    ("repeat 3 { x:1..5 y:1..5; require distinct(x, y) }; require sum(x*(y+1)) <= 20",
     [r"$1 \le x, y \le 5$", "All $(x, y)$ are distinct", r"$\sum x \cdot (y + 1) \le 20$"]),
    ('either { "add" x:1..5 | "set" x:0..9 }', [r"$1 \le x \le 5$ (after add)", r"$0 \le x \le 9$ (after set)"]),
    ("n:2..9; a[n]:0..5; require a[1] == 0 and a[n] == 5",
     [r"$2 \le n \le 9$", r"$0 \le a_i \le 5$", "${a}_{1} = 0$", "${a}_{n} = 5$"]),
    ('g[2][3]:[.#]; require g[2][1] == "."',
     [r"$\lvert g \rvert = 3$", "$g$ consists of ., #", r"${g}_{2, 1} = \texttt{.}$"]),
    ("# unread: An answer *exists*.\nn:5", ["$n = 5$", "An answer *exists*."]),
])
def test_constraints_say_what_the_spec_demands(ws, spec, lines):
    page = body(ws, "{{constraints}}\n", {}, spec=ws.write("input.spec", spec + "\n"))
    assert [plain(item) for item in re.findall(r"<li>(.*)</li>", page)] == lines


def test_limits_bounds_subtasks_and_samples_come_from_the_problem(ws):
    text = "# Sum\n{{limits}}\n{{a.max}}, `{{a.max}}`, $b \\le {{small.a.max}}$, $x^{{2}}$, \\{{limits}}, " \
           "{{rest.points}}\n{{subtasks}}\n{{samples}}\n"
    subtasks = [{"name": "small", "points": 30, "where": "a <= 10"},
                {"name": "rest", "points": 70, "tests": ["*"], "requires": ["small"]}]
    tests = {"sample-1": ("1 2\n", "```<b>\n"), "secret": ("987 2\n", "989\n")}
    page = plain(body(ws, text, tests, spec="a:1..3e5 b:1..9", time_limit_ms=1500, subtasks=subtasks))
    for part in ["Time limit: 1.5 seconds", "256 MiB",
                 r"$3 \cdot 10^{5}$, 300000, $b \le {10}$, $x^{{2}}$, {{limits}}, 70",
                 "30\n$1 \\le a \\le 10$", "No further constraints; Counts only with subtask 1", "1 2\n", "```<b>\n"]:
        assert part in page
    assert "987" not in page


@pytest.mark.parametrize("text, message", [
    ("a\n\n{{sample}}", 's.md:3: error: unknown placeholder {{sample}}; did you mean "samples"?'),
    ("{{c.max}}", 'no such bound for "c"'),
    ("{{big.points}}", "big"),
    ("| a | b |\n|---|---|\n| 1 | |s| < 7 |\n", "s.md:3: error: this row has 4 cells"),
    ("![](../secret.png)", "own folder"),
    ("![](%2e%2e/secret.png)", "own folder"),
    ("![](link.png)", "own folder"),
    ("![](https://example.invalid/a.png)", "own folder"),
    ("![](s.md)", "not PNG"),
    ("x" * 2**20 + "x", "1 MiB"),
], ids=lambda value: value[:20])
def test_a_mistake_is_refused_and_nothing_is_written(ws, text, message):
    ws.write("secret.png", PNG)
    ws.problem(spec="a:1..99 b:1..99", statement=ws.write("text/s.md", text))
    (ws.root / "text/link.png").symlink_to("../secret.png")
    finished = render(ws)
    assert finished.status == 2 and message in finished.err and not (ws.root / "page.html").exists(), finished


def test_a_strangers_markup_stays_text_and_pictures_go_into_the_page(ws):
    ws.write("text/my map.png", PNG)
    page = body(ws, "<script>x()</script> <img src=s.md> [a](javascript:x()) [b](file:///etc) ![map](my%20map.png)\n\n"
                    "| a | b |\n|---|---|\n| $5 | $6 |\n| $|s| < 7$ | `a|b` |\n", title="<i>")
    assert "<script" not in page and "href" not in page and "<i>" not in page
    assert re.findall(r'<img src="(.{22})', page) == ["data:image/png;base64,"]
    assert [plain(cell) for cell in re.findall("<td>(.*)</td>", page)] == ["$5", "$6", r"$\vert{}s\vert{} < 7$", "a|b"]


def test_an_interactive_sample_is_a_dialogue_recorded_or_written(ws):
    long = "7" * 300
    settings = {"interactor": ws.write("ask.py", ASKER), "tests": {"sample-1": (long + "\n", None)}}
    ws.problem(statement=ws.write("text/s.md", "{{samples}}"), **settings)
    assert "sample-1.interaction" in render(ws).err
    settings["solutions"] = [ws.write("a.py", 'print("?", flush=True)\nprint(input())\n')]
    assert f"<tr><td><td>?<tr><td>{long}<td><tr><td><td>{long}</table>" in body(ws, "{{samples}}", **settings)
    assert export(ws, "kattis", "out").status == 0
    assert (ws.root / "out/data/sample/sample-1.interaction").read_text() == f">?\n<{long}\n>{long}\n"
    ws.write("testdata/p/sample-1.interaction", ">hello\n")
    assert "<td>hello</table>" in body(ws, "{{samples}}", **settings)
    assert export(ws, "samples", "kit").status == 0
    assert (ws.root / "kit/tests/sample-1.interaction").read_text() == ">hello\n"
    assert ws.grader("run", "../a.py", cwd="kit").status == 0


def test_a_booklet_has_a_cover_and_a_page_for_each_problem_in_the_chosen_language(ws):
    ws.config["title"] = "봄 대회"
    for name, title in [("p", "덧셈"), ("q", "뺄셈")]:
        files = [ws.write(f"{name}.md", "# Sum\n"),
                 ws.write(f"{name}.ko.md", f"# {title}\n{{{{limits}}}}\n$a \\le b$\n")]
        ws.problem(name=name, statement=files)
    for out in ["one.pdf", "two.pdf"]:
        assert render(ws, "--language", "ko", out=out, env=PRINTING).status == 0
    cover, first, second = pages_of(ws.root / "one.pdf")
    assert "봄 대회" in cover and "A. 덧셈" in first and "시간 제한" in first and "≤" in first and "B. 뺄셈" in second
    assert (ws.root / "one.pdf").read_bytes() == (ws.root / "two.pdf").read_bytes()
    assert "statement.ja.md" in render(ws, "--language", "ja").err
    assert "Chromium" in render(ws, out="three.pdf").err


@pytest.mark.parametrize("text, message", [("$\\frak{a}\\nosuch$", "\\nosuch"), ("\U00031350", "no font")])
def test_what_cannot_be_printed_is_refused(ws, text, message):
    ws.problem(statement=ws.write("s.md", text))
    finished = render(ws, out="s.pdf", env=PRINTING)
    assert finished.status == 2 and message in finished.err and not (ws.root / "s.pdf").exists(), finished


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_a_korean_statement_is_known_by_its_letters_however_it_is_saved(ws, encoding):
    text = "# 두 수의 합\r\n{{limits}}\r\n두 정수를 입력받아 그 합을 출력하는 프로그램을 작성하시오.\r\n"
    page = body(ws, text.encode(encoding))
    assert 'lang="ko"' in page and "<h1>두 수의 합</h1>" in page and "시간 제한" in page


def test_a_file_of_the_users_is_not_replaced(ws):
    ws.problem(statement=ws.write("s.md", "Add.\n"))
    ws.write("page.html", "mine")
    assert render(ws).status == 2 and (ws.root / "page.html").read_text() == "mine"


def test_packages_get_the_filled_statement_its_pictures_and_its_pdfs(ws):
    ws.write("text/map.png", PNG)
    text = "# Sum\n{{limits}}\nUp to {{a.max}}.\n\n![](map.png)\n\n## Samples\n\n{{samples}}\n"
    files = [ws.write("text/s.md", text), ws.write("text/s.ja.md", "# 足し算\n{{samples}}\n")]
    ws.problem({"sample-1": ("1 2\n", "3\n")}, spec="a:1..99 b:1..99", checker="line-tokens", statement=files)
    assert export(ws, "cms", "cms", env=PRINTING).status == 0
    assert "入力例 1" in pages_of(ws.root / "cms/statement/japanese.pdf")[0]
    assert "Up to 99" in pages_of(ws.root / "cms/statement/english.pdf")[0]
    assert export(ws, "kattis", "kattis").status == export(ws, "samples", "handout").status == 0
    latex = (ws.root / "kattis/statement/problem.en.tex").read_text()
    assert "Up to $99$" in latex and "Sample" not in latex and "limit" not in latex
    assert "Sample input 1" in (ws.root / "handout/s.md").read_text()
    assert (ws.root / "kattis/statement/map.png").exists() and (ws.root / "handout/map.png").exists()
    assert export(ws, "domjudge", "domjudge").status == 0
    assert "Sample input 1" in (ws.root / "domjudge/problem.html").read_text()
