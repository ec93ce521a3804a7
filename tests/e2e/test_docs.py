"""The walk-throughs work as written, and the manual's links lead somewhere."""
import os
import re
import subprocess

import pytest

from harness import GRADER, REPOSITORY

PAGES = [*REPOSITORY.glob("*.md"), *(REPOSITORY / "docs").rglob("*.md"), REPOSITORY / "examples/README.md"]


@pytest.mark.parametrize("name", ["contestant", "setter", "teacher"])
def test_a_walk_through_prints_what_it_shows(ws, name):
    environment = ws.environment({"PATH": os.path.dirname(GRADER) + os.pathsep + os.environ["PATH"]})
    blocks = re.findall(r"```(sh|text)\n(.*?)```", (REPOSITORY / f"docs/start/{name}.md").read_text(), re.DOTALL)
    assert blocks[-1][0] == "text"
    for kind, content in blocks:
        if kind == "sh":
            done = subprocess.run(
                ["bash", "-ec", content], cwd=ws.root, env=environment, stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=300,
            )
            assert done.returncode in (0, 1), done.stdout
        else:
            assert all(line in done.stdout for line in content.splitlines()), done.stdout


def test_the_readme_opens_with_what_the_grader_prints(ws):
    page = (REPOSITORY / "docs/start/contestant.md").read_text()
    walk_through = re.findall(r"cat > a.c <<'END'\n(.*?)END", page, re.DOTALL)
    ws.write("a.c", walk_through[0])
    ws.write("brute.py", "input(); print(max(map(int, input().split())))")
    session = re.findall(r"```console\n(.*?)```", (REPOSITORY / "README.md").read_text(), re.DOTALL)[0]
    steps = re.findall(r"\$ grader ((?:[^\n]*'END'\n.*?\nEND)|[^\n]*)\n([^$]*)", session, re.DOTALL)
    assert len(steps) == 2
    for command, shown in steps:
        printed = ws.shell(f"{GRADER} {command}").out
        assert all(line in printed for line in shown.splitlines()), printed


def anchors_of(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def test_every_link_has_its_page_and_heading():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
