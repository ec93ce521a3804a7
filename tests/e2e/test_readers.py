"""Files that are far too large, too deep or malformed are refused in bounded time and memory."""
import json
import resource
import subprocess
import zipfile

import pytest

from harness import GRADER, c_sum

FLAT = "[" + "1," * 7_000_000 + "1]"
ALIASES = "a0: &a0 " + "x" * 10_000 + "".join(f"\na{i + 1}: &a{i + 1} [{f'*a{i},' * 9}]" for i in range(9))
INFO = "timelimit = 1\n[[tests]]\nname = 'a.in'\nnumber = 1\n"
LIBRARY = {"p/info.toml": INFO, "p/checker.cpp": "", "p/verifier.cpp": "", "p/sol/correct.cpp": ""}
KATTIS = {"p/problem.yaml": "", "p/data/secret/1.in": "", "p/data/secret/1.ans": "", "p/submissions/accepted/a.py": ""}


def polygon(tests):
    testset = f'<testset name="tests"><tests>{tests}</tests></testset>'
    return {"p/problem.xml": f"<problem><judging>{testset}</judging></problem>"}


def refusal(ws, *arguments):
    """The bounds leave room for a sanitizer build, and still catch what is quadratic."""
    process = subprocess.run(
        [GRADER, *arguments],
        cwd=ws.root,
        env=ws.environment(),
        capture_output=True,
        timeout=120,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (20, 20)),
    )
    assert process.returncode == 2, process.stderr[:1000]
    return process.stderr.decode()


CASES = {
    "yaml list": ({"p/problem.yaml": "a: " + FLAT}, "larger than the limit of 1 MiB"),
    "yaml aliases": ({"p/problem.yaml": ALIASES}, "stands for more than the limit"),
    "yaml depth": ({"p/problem.yaml": "a: " + "[" * 100_000}, "not valid YAML"),
    "yaml merge": ({"p/problem.yaml": "<<: 1"}, "only maps can be merged"),
    "constants": (
        {**KATTIS, "p/problem.yaml": "constants: {k: " + "x" * 60_000 + "}", "p/data/testdata.yaml": "{{k}}" * 100_000},
        "its constants take it past",
    ),
    "arguments": (
        {
            **KATTIS,
            "p/problem.yaml": "validator_flags: " + "case_sensitive " * 60_000,
            **{f"p/data/secret/{test}.{kind}": "" for test in range(60) for kind in ["in", "ans"]},
        },
        "of all tests exceed the limit of 128 MiB",
    ),
    "braces": ({**KATTIS, "p/submissions/submissions.yaml": "'" + "{a,b}" * 100 + "': {}"}, "expands past the limit"),
    "toml key": ({"p/info.toml": "x={a" + ".a" * 200_000 + "=1}"}, "limit of 10,000 dots"),
    "toml depth": ({"p/info.toml": "x={a" + ".a" * 9000 + "=1}"}, "limit of 64 levels"),
    "toml tests": ({**LIBRARY, "p/info.toml": INFO + "[[tests]]\nname = 'b.in'\nnumber = 100000\n"}, "100,000 tests"),
    "hash list": ({**LIBRARY, "p/hash.json": FLAT}, "limit of 1,000,000 values"),
    "xml bad tests": (polygon('<test cmd="gone" points="x"/>\n' * 20_000), "no executable matches"),
    "xml tests": (polygon("<test/>" * 100_001), "limit of 100,000 tests"),
    "xml values": (polygon("<a/>" * 3_000_000), "limit of 1,000,000 values"),
}


@pytest.mark.parametrize("name", CASES)
def test_a_package_past_a_limit(ws, name):
    files, words = CASES[name]
    for path, content in files.items():
        ws.write(path, content)
    assert words in refusal(ws, "list", "--problem", "p")


def test_a_config_or_a_report_past_a_limit(ws):
    ws.problem()
    ws.write("old.json", FLAT)
    assert "limit of 1,000,000 items" in refusal(ws, "run", ws.write("a.c", c_sum()), "--baseline", "old.json")
    problem = {"name": "p", "time_limit_ms": 1, "memory_limit_mib": 1, "tests": ["t"] * 100_000}
    problem["subtasks"] = [{"name": "all", "points": 1}]
    report = {"version": 1, "isolation": {}, "problems": [problem], "results": [{"problem": "p"}] * 10_000}
    assert "test results" in refusal(ws, "merge", ws.write("wide.json", json.dumps(report)))
    ws.write("config.json", FLAT)
    assert "limit of 1,000,000 values" in refusal(ws, "list")


def test_links_in_a_zip_count_as_what_they_lead_to(ws):
    with zipfile.ZipFile(ws.root / "p.zip", "w") as archive:
        archive.writestr("d30/x", "")
        for name, target in [(f"d{i}/{link}", f"../d{i + 1}") for i in range(30) for link in "ab"]:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o120777 << 16
            archive.writestr(entry, target)
    assert "limit of 250,000 files" in refusal(ws, "list", "--problem", "p.zip")


@pytest.mark.parametrize("separator, folder", [("\\", "문제".encode("cp949")), ("/", "表示".encode("shift_jis"))])
def test_a_zip_with_names_in_a_local_code_page(ws, separator, folder):
    with zipfile.ZipFile(ws.root / "p.zip", "w") as archive:
        for name, text in [("t/XXXX/", ""), ("t/XXXX/1.in", "1 2\n"), ("t/XXXX/1.out", "3\n")]:
            entry = zipfile.ZipInfo(name.replace("/", separator))
            entry.create_system = 0
            archive.writestr(entry, text)
            entry.external_attr = 0
    ws.write("p.zip", (ws.root / "p.zip").read_bytes().replace(b"XXXX", folder))
    (test,) = ws.judge(c_sum(), "--problem", "p.zip")["tests"]
    assert test["verdict"] == "AC" and test["name"].count("/") == 1
