"""The HTML report in headless Chromium."""
import json
import re
import shutil

import pytest

from browser import Browser
from harness import Workspace, c_program, c_sum

MARKUP = "</script><img src=x onerror=window.hacked=1><!--<script>&amp;"
LONG_NAME = "<img src=x onerror=window.hacked=1>" + "w" * 150 + ".c"
OVERFLOWS = """[document.documentElement, ...document.querySelectorAll("dialog, .content")]
               .some(node => node.scrollWidth > node.clientWidth)"""


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    executable = shutil.which("chromium") or pytest.skip("chromium is not on the PATH")
    started = Browser(executable, tmp_path_factory.mktemp("profile"))
    yield started
    started.close()


@pytest.fixture
def browser(chromium):
    yield chromium
    assert chromium.complaints() == []
    assert len(chromium.seen("Network.requestWillBeSent")) == 1, "the page asked for more than itself"


@pytest.fixture(scope="module")
def page(tmp_path_factory, shared_cache):
    ws = Workspace(tmp_path_factory.mktemp("workspace"), shared_cache)
    ws.config["languages"] = {"python": {"time_multiplier": 3}}
    ws.problem(
        title=MARKUP,
        time_limit_ms=1000,
        subtasks=[{"name": "<b>small", "points": 40, "tests": ["1"]}, {"name": "full", "points": 60, "tests": ["*"]}],
        solutions=[
            {"file": ws.write(name, source)}
            for name, source in {
                "wrong.c": c_sum("a < 10 ? a + b : 47"),
                "right.py": "print(sum(map(int, input().split())))",
                LONG_NAME: c_program(f'puts("{MARKUP}"); fputs("{MARKUP}{"w" * 300}", stderr);'),
                "crash.c": c_sum(before="*(volatile int*)(a - a) = 1;"),
                "typo.c": "int main( {",
            }.items()
        ],
    )
    assert ws.grader("run", "--html", "report.html").status == 1
    return ws.root / "report.html"


def edited(page, folder, edit):
    """The same page with other data, for what takes too long to judge."""
    before, data, after = re.fullmatch(r'(.*id="data">)(.*?)(</script>.*)', page.read_text(), re.DOTALL).groups()
    report = json.loads(data)
    edit(report)
    (folder / "edited.html").write_text(before + json.dumps(report).replace("<", "\\u003c") + after)
    return folder / "edited.html"


def cell(row, subtask):
    return f"tbody tr:nth-child({row}) td:nth-of-type({subtask}) button"


def find_ink(browser, tone):
    """Where the first plot has a tone's colour, in the window's coordinates."""
    return browser.evaluate(
        f"""{{
        const canvas = document.querySelector("canvas");
        canvas.scrollIntoView();
        const colour = parseInt(getComputedStyle(canvas).getPropertyValue("--{tone}").trim().slice(1), 16);
        const {{data, width}} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const at = data.findIndex((_, i) => i % 4 == 0 && (data[i] << 16 | data[i + 1] << 8 | data[i + 2]) == colour);
        const box = canvas.getBoundingClientRect();
        at < 0 ? null : [box.x + at / 4 % width, box.y + at / 4 / width]
    }}"""
    )


def test_a_cell_opens_its_tests_and_their_differences(browser, page):
    browser.open(page)
    assert browser.texts("tbody tr:first-child .cell") == ["AC 40", "WA 0"]
    assert browser.texts("tbody tr:first-child .unexpected") == ["WA 0"]
    browser.click(cell(1, 2))
    assert browser.texts("dialog .test .badge") == ["AC", "WA"]
    assert browser.texts("dialog .message") == ['line 1, column 2: expected "42", found "47"']
    assert browser.texts("dialog mark") == ["2", "7"] and "20 22\n" in browser.texts("dialog pre")
    for opened, shown in [(cell(4, 1), "volatile"), (cell(5, 1), "error")]:
        browser.click("dialog header button")
        browser.click(opened)
        assert shown in browser.texts("dialog pre")[0]


def test_names_and_output_stay_text_and_fit_a_phone(browser, page):
    browser.open(page, width=340, height=700)
    assert browser.texts("h2")[0].startswith(MARKUP) and LONG_NAME in browser.texts("tbody th")
    assert not browser.evaluate(OVERFLOWS)
    browser.click(cell(3, 1))
    assert any(text.startswith(MARKUP) for text in browser.texts("dialog pre"))
    assert not browser.evaluate(OVERFLOWS)
    assert browser.evaluate("[window.hacked, document.images.length, document.scripts.length]") == [None, 0, 2]


def test_the_plots_follow_the_colour_scheme_and_a_point_opens_its_test(browser, page):
    backgrounds = set()
    browser.open(page)
    for scheme in ["light", "dark"]:
        browser.use_scheme(scheme)
        browser.settle()
        backgrounds.add(browser.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert find_ink(browser, "good")
    assert len(backgrounds) == 2
    assert (
        browser.evaluate(
            """{
        const [problem] = report.problems;
        measures.map(measure => new Plot(measure, problem, problem.results).limits().map(limit => limit.label))
    }"""
        )
        == [["limit 1 s", "python limit 3 s"], ["limit 256 MiB"]]
    )
    browser.click_at(*find_ink(browser, "good"))
    assert browser.texts("dialog .chosen .badge") == ["AC"]


def test_200_solutions_of_10000_tests(browser, page, tmp_path):
    def inflate(report):
        (problem,) = report["problems"]
        wrong, count = problem["results"][0], 10000
        problem["tests"] = [f"t{i}" for i in range(count)]
        problem["subtasks"][1]["tests"] = list(range(count))
        wrong["subtasks"][1]["decidingTest"] = count - 1
        wrong.update(
            verdicts="0" * (count - 1) + "2",
            details={count - 1: wrong["details"]["1"]},
            time=[500 + 37 * i for i in range(count)],
            memory=[1500 + i for i in range(count)],
        )
        problem["results"] = [{**wrong, "name": f"s{i}.c"} for i in range(200)]
        problem["table"][1:] = [[f"s{i}.c", *problem["table"][1][1:]] for i in range(200)]

    browser.open(edited(page, tmp_path, inflate))
    assert len(browser.texts("tbody tr")) == 200 and find_ink(browser, "good")
    browser.click("input[type=search]")
    browser.call("Input.insertText", text="S19")
    for _ in range(2):
        browser.click("thead .name button")
    assert browser.texts("tbody th") == [f"s{i}.c" for i in [*range(199, 189, -1), 19]]
    browser.click(cell(1, 2))
    assert browser.texts("dialog .chosen .name") == ["t9999"] and len(browser.texts("dialog .test")) == 100
    browser.click(".pager button")
    assert browser.texts("dialog .test .name")[0] == "t9800"
    browser.click("dialog input")
    assert browser.texts("dialog .test .name") == ["t9999"]


def test_a_class_leads_with_its_scoreboard(browser, page, tmp_path):
    def add_class(report):
        report["scoreboard"] = {
            "results": [[1], [None]],
            "marks": [100],
            "fullMark": 100,
            "sharedOutputs": [[]],
            "table": [
                ["Rank", "Student", "Total", "p/small", "p/full"],
                ["1", "s1", "100", "AC  40", "AC  60"],
                ["2", "s2", "0", "-", "-"],
            ],
        }
        report["changes"] = [{"problem": "p", "solution": "wrong.c", "kind": "lost_points", "message": "100 to 40"}]
        report["errors"] = [{"file": "config.json", "line": 3, "column": 0, "message": "broken", "detail": ""}]
        report["notes"] = ["passed over a.txt"]

    browser.open(edited(page, tmp_path, add_class))
    assert browser.texts("h2")[:3] == ["Scoreboard", "Errors", "Since the baseline"]
    assert browser.texts("li") == ["config.json:3: broken", "lost points wrong.c (p): 100 to 40", "passed over a.txt"]
    browser.click("#scoreboard .cell")
    assert browser.texts("dialog h3") == ["right.py"]


def test_the_plots_place_tests_by_size_or_in_order(browser, ws):
    ws.problem({"1": ("1 2" + " " * 5000 + "\n", "4\n"), "2": ("20 22\n", "42\n")})
    ws.grader("run", ws.write("sum.c", c_sum()), "--all", "--html", "report.html")
    browser.open(ws.root / "report.html")
    assert "against the size of the input" in browser.texts("figcaption")[0]
    assert find_ink(browser, "good")[0] < find_ink(browser, "bad")[0]
    browser.evaluate("{ const axis = document.querySelector('.axis'); axis.selectedIndex = 1; axis.onchange() }")
    assert find_ink(browser, "good")[0] > find_ink(browser, "bad")[0]


def test_the_page_of_growth_needs_no_script_and_fits_a_phone(browser, ws):
    ws.grader("growth", ws.write(LONG_NAME, c_program("")), "--spec", "n:1..999; a[n]:1..9", "--html", "growth.html")
    browser.open(ws.root / "growth.html", width=340, height=700)
    assert browser.texts("h2")[0].startswith(LONG_NAME) and "random" in browser.texts("td")
    assert browser.texts("figcaption span") == ["Time against n", "Memory against n"] and browser.texts("circle")
    assert not browser.evaluate(OVERFLOWS)
    assert browser.evaluate("[document.images.length, document.scripts.length]") == [0, 0]


def test_a_students_page_on_a_phone(browser, ws):
    markup = "<img src=x onerror=window.hacked=1>&amp;"
    subtasks = [{"name": markup, "points": 40, "tests": ["1"]}, {"name": "full", "points": 60, "tests": ["2"]}]
    ws.problem({"1": ("<b>\n", "<i>\n"), "2": ("", "x" * 300 + "\n")}, title=markup, hidden=["2"], subtasks=subtasks)
    ws.write(f"class/{markup}/p.py", "print('x' * 300)")
    ws.run("--submissions", "class", "--feedback", "pages")
    (page,) = (ws.root / "pages").iterdir()
    browser.open(page, width=360)
    assert [text.strip() for text in browser.texts("h1")] == [markup, "60 of 100 points"]
    assert browser.texts("details[open] pre")[0].strip() == "<b>"
    assert browser.texts(".verdicts .badge") == ["Correct"]
    assert not browser.evaluate(OVERFLOWS) and not browser.evaluate("!!document.querySelector('img, script')")


def test_a_plot_names_each_solution_by_a_letter(browser, page):
    browser.open(page)
    legend = browser.texts(".legend small")
    assert legend[:2] == ["A wrong.c", "B right.py"] and "in a box: wrong, or crashed" in legend


def test_a_teacher_sees_the_marks_the_failing_tests_and_each_source(browser, ws):
    ws.problem(subtasks=[{"name": "all", "points": 100, "tests": ["*"], "scoring": "sum"}], hidden=[])
    crash = "a, b = map(int, input().split())\n" + f"# {MARKUP}{'w' * 200}\n" + "print(3 if a == 1 else total)\n"
    for name, source in {"a": "print(3)", "b": "print(1 + 2)", "c": "print(0)", "d": crash}.items():
        ws.write(f"class/{name}/p.py", source)
    ws.run("--submissions", "class", "--html", "report.html", "--feedback", "pages")
    browser.open(ws.root / "report.html", width=390)
    assert not re.search("Passed|Expected", browser.evaluate("document.querySelector('main').textContent"))
    bars = browser.texts(".bars > span:not(.track)")
    counts = dict(zip(bars[::2], bars[1::2]))
    assert [counts[row] for row in ("100", "50 to under 60", "0")] == ["0", "3", "1"]
    assert [counts["1"], counts["2"]] == ["25% (1 of 4)", "100% (4 of 4)"]
    assert browser.texts(".group summary") == ["2 programs on 2"] and browser.texts(".students button") == ["a", "b"]
    browser.click("#scoreboard tbody tr:nth-child(3) .name button")
    assert browser.texts("dialog .line.bad") == ["3print(3 if a == 1 else total)▲ fails here"]
    assert not browser.evaluate(OVERFLOWS)

    browser.open(ws.root / "pages/d.html", width=390)
    assert browser.texts(".crash") == ["NameError: name 'total' is not defined"]
    assert [line[0] for line in browser.texts(".source .line.bad")] == ["3"] and browser.texts("h2 .badge.partial")
    assert browser.evaluate("[...document.querySelectorAll('pre')].every(pre => pre.scrollWidth <= pre.clientWidth)")
    assert not browser.evaluate("!!document.querySelector('img, script')")
