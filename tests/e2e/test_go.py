"""Go's standard packages take long to compile, so its tests share one cache and one set of flags."""
import pytest

from dialects import ONE_TEST, require
from test_sources import write_package


@pytest.fixture(autouse=True)
def verbose_go(ws):
    require("go")
    # With -v the compiler names each package that it compiles, and a failed build shows its messages.
    ws.config["languages"] = {"go": {"flags": ["-v"]}}


def test_the_standard_packages_are_compiled_once(ws):
    ws.problem(ONE_TEST)
    source = 'package main\nimport "fmt"\nfunc main() { fmt.Println(%d) }'
    messages = [ws.judge(source.replace("%d", name), name="a.go")["message"] for name in "xy"]
    assert ["strconv" in message for message in messages] == [True, False]
    assert ws.judge(source % 3, name="a.go")["verdict"] == "AC"


def test_a_checker_that_panics_is_a_judge_error(ws):
    ws.problem(ONE_TEST, checker=ws.write("c.go", 'package main\nfunc main() { panic("no") }'))
    finished = ws.run(ws.write("a.py", "print(3)"))
    assert (finished.status, finished.result["verdict"]) == (2, "JE"), finished


def test_an_included_main_file_does_not_replace_the_submission(ws):
    main = 'package main\nimport "os"\nfunc main() { os.Stdout.WriteString(solve()) }'
    write_package(ws, {"include/go/main.go": main, "a.go": 'package main\nfunc solve() string { return "3" }'})
    assert ws.run("a.go", "--flags=-v").status == 0
