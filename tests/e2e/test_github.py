"""Under GitHub Actions: the summary, annotations, the guard on the log, and the workflows themselves."""
import re
import shutil
import subprocess
from urllib.parse import unquote

import pytest

from harness import REPOSITORY, c_program, c_sum

MIB = 1 << 20
FORGER = c_program(
    'for (int fd = 1; fd <= 2; ++fd) dprintf(fd, "::warning::a\\n \\u3000::warning::b\\r::warning::c\\n'
    'd ##[warning]e\\n");'
)


def in_actions(ws, *arguments, **env):
    """The workspace is a folder within the repository."""
    return ws.grader(
        *arguments,
        env={
            "GITHUB_ACTIONS": "true",
            "GITHUB_WORKSPACE": str(ws.root.parent),
            "GITHUB_STEP_SUMMARY": str(ws.root / "summary.md"),
            **env,
        },
    )


def commands(finished):
    """The lines that the runner would obey, as (name, properties, message)."""
    found = []
    for line in re.split(r"[\r\n]", finished.out + "\n" + finished.err):
        assert "##[" not in line
        if line.lstrip().startswith("::"):
            name, properties, message = re.fullmatch(r"::([\w-]+) ?(.*?)::(.*)", line.lstrip()).groups()
            pairs = [pair.split("=", 1) for pair in properties.split(",") if pair]
            found.append((name, {key: unquote(value) for key, value in pairs}, unquote(message)))
    return found


def test_a_miss_is_annotated_and_summarised_without_touching_standard_output(ws):
    ws.problem(
        solutions=[
            {"file": ws.write("a,b: 100%.c", c_sum("a - b"))},
            {"file": ws.write("known.c", c_sum("a - b")), "expect": "WA"},
        ]
    )
    ws.write("summary.md", "earlier")
    finished = in_actions(ws, "run", "--json", "-", "--markdown", "r.md")
    assert (finished.status, finished.json["ok"]) == (1, False)
    ((level, place, message),) = commands(finished)
    assert (level, place["file"]) == ("error", "workspace/a,b: 100%.c")
    assert message.startswith("a,b: 100%.c: WA on test 1, expected AC\n") and 'found "-1"' in message
    markdown, _checksum = (ws.root / "r.md").read_text().rsplit("\n<!--", 1)
    assert (ws.root / "summary.md").read_text() == "earlier\n\n" + markdown
    assert commands(ws.grader("run")) == []


def test_an_error_is_annotated_at_its_line_and_column(ws):
    ws.problem(time_limit=1)
    ((level, place, message),) = commands(in_actions(ws, "run"))
    assert (level, place["file"], place["line"]) == ("error", "workspace/config.json", "5")
    assert int(place["col"]) > 0 and "time_limit_ms" in message
    ((_, place, message),) = commands(in_actions(ws, "run", GITHUB_WORKSPACE=str(ws.root / "testdata")))
    assert "file" not in place and message.startswith("config.json:5:")


def test_a_crash_is_annotated_at_the_line_that_sanitizers_blame(ws):
    ws.problem()
    source = c_sum(before="*(volatile int*)(a - a) = 1;")
    ((_, place, _),) = commands(in_actions(ws, "run", ws.write("sub/crash.c", source)))
    assert place["file"] == "workspace/sub/crash.c" and "volatile" in source.splitlines()[int(place["line"]) - 1]


def test_the_summary_loses_details_and_then_rows_to_stay_within_its_limit(ws):
    ws.problem(
        solutions=[{"file": ws.write(f"{i}.c", c_sum())} for i in range(12)]
        + [{"file": ws.write("bug.c", c_sum("a - b"))}]
    )

    def appended(room):
        ws.write("summary.md", "x" * (MIB - room))
        finished = in_actions(ws, "run")
        summary = (ws.root / "summary.md").read_bytes()
        assert finished.status == 1 and len(summary) <= MIB
        return summary[MIB - room :].decode(), finished

    whole, _ = appended(MIB // 2)
    assert "left out" not in whole and "repeat:" in whole
    brief, _ = appended(len(whole.encode()) - 20)
    assert "1 explanation left out" in brief and "`11.c`" in brief
    short, _ = appended(600)
    assert "rows left out" in short and "`bug.c`" in short and "`11.c`" not in short
    nothing, finished = appended(10)
    assert nothing == "" and commands(finished)[0][::2] == ("warning", "the step summary is full")


@pytest.mark.parametrize(
    "report",
    [[], ["--json", "/dev/stdout"], *([f"--{kind}", "-"] for kind in ["json", "junit", "markdown", "csv", "html"])],
    ids=" ".join,
)
def test_a_solution_cannot_issue_a_command(ws, report):
    ws.problem(solutions=[{"file": ws.write("::warning::##[warning].c", FORGER)}])
    finished = in_actions(ws, "run", *report)
    assert [command[0] for command in commands(finished)] == ["error"] and "warning::a" in finished.err
    if report == ["--json", "-"]:
        assert finished.result["solution"] == "::warning::##[warning].c"


def test_stress_and_refusals_cannot_issue_a_command_either(ws):
    ws.write("gen.c", c_program('puts("1 2");'))
    finished = in_actions(
        ws,
        "stress",
        ws.write("forger.c", FORGER),
        "--generator",
        "gen.c {seed}",
        "--reference",
        ws.write("ref.c", c_sum()),
        "--shrink-time",
        0,
    )
    assert (finished.status, commands(finished)) == (1, []) and "warning::a" in finished.out
    refused = in_actions(ws, "##[warning]")
    assert (refused.status, commands(refused)) == (2, []) and "warning]" in refused.err


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on the PATH")
def test_the_workflows_pass_actionlint(ws):
    examples = [path for path in REPOSITORY.glob("examples/*/*.yml") if "runs-on:" in path.read_text()]
    assert len(examples) == 3
    subprocess.run(["actionlint", *REPOSITORY.glob(".github/workflows/*"), *examples], cwd=ws.root, check=True)


def test_the_workflow_runs_every_script_that_the_local_job_does():
    local = set(re.findall(r"^step (scripts/\w+(?: [a-z]+)?)", (REPOSITORY / ".ci/run").read_text(), re.MULTILINE))
    workflow = (REPOSITORY / ".github/workflows/ci.yml").read_text()
    assert local and [step for step in local if step not in workflow] == []
