"""Output-only and function tasks, several passes, and what `grader new` makes of each type."""
import json
import zipfile

import jsonschema
import pytest

from harness import REPOSITORY, c_program, c_sum, first_failure, verdicts

THREE = {str(n): (f"{n} {n}\n", f"{2 * n}\n") for n in (1, 2, 3)}


@pytest.mark.parametrize(
    "kind, wrong",
    [
        ("interactive", "count_up.cpp"),
        ("function", "narrow.cpp"),
        ("communication", "by_digit.py"),
        ("output-only", None),
    ],
)
def test_each_new_type_is_sound_and_can_be_stressed(ws, kind, wrong):
    assert ws.grader("new", "--type", kind, "p").status == 0
    schema = json.loads((REPOSITORY / "schemas/config.schema.json").read_text())
    jsonschema.validate(json.loads((ws.root / "config.json").read_text()), schema)
    verified = ws.grader("verify", "--strict")
    assert verified.status == 0, verified
    assert ws.grader("stress", "--cases", 10).status == 0
    if wrong:
        assert ws.grader("stress", "solutions/p/" + wrong, "--seed", 1, "--cases", 1000).status == 1


def test_new_names_its_types(ws):
    refused = ws.grader("new", "--type", "../batch", "p")
    assert (refused.status, list(ws.root.iterdir())) == (2, []) and "output-only" in refused.err


def test_an_answer_that_is_a_link_earns_nothing(ws):
    ws.problem({**THREE, "4": ("4 4\n", "8\n")}, output_only=True)
    keys, mine = ws.root / "testdata/p", (ws.root / ws.write("mine/4.out", "8\n")).parent
    (mine / "1.out").symlink_to(keys / "1.out"), (mine / "2.out").hardlink_to(keys / "2.out")
    (mine / "more").symlink_to((ws.root / ws.write("elsewhere/3.out", "6\n")).parent)
    assert verdicts(ws.run("mine").result) == {"1": "WA", "2": "WA", "3": "WA", "4": "AC"}
    (ws.root / "all").symlink_to(keys)
    assert [ws.run(name).result["verdict"] for name in ["all/", "mine/1.out"]] == ["WA", "WA"]


def test_answers_in_a_folder_a_zip_or_one_file(ws):
    ws.problem(THREE, output_only=True, subtasks=[{"name": "all", "points": 90, "tests": "*", "scoring": "sum"}])
    for name, text in {"output_001.txt": "2\n", "2.out": "5\n", "2.in": "", "notes.md": ""}.items():
        ws.write("mine/" + name, text)
    finished = ws.run("mine")
    assert (finished.status, finished.result["score"]) == (1, 30)
    assert verdicts(finished.result) == {"1": "AC", "2": "WA", "3": "WA"}
    assert "3.out" in finished.result["tests"][2]["message"] and "notes.md" in finished.json["notes"][0]

    with zipfile.ZipFile(ws.root / "all.zip", "w") as archive:
        for name, (_, answer) in THREE.items():
            archive.writestr(f"inner/output{name}.txt", "\ufeff" + answer.replace("\n", "\r\n"))
    whole = ws.run("--problem", "p", "all.zip")
    assert (whole.status, whole.result["score"], whole.result["command"][-1]) == (0, 90, "all.zip")
    assert ws.run("mine/output_001.txt").result["score"] == 30
    assert ws.judge(c_sum())["score"] == 90

    ws.write("mine/01.ans", "2\n")
    assert "both answer test 1" in ws.run("mine").result["message"]
    assert "no file is named after a test" in ws.run("mine/notes.md").result["message"]


def test_a_name_like_a_copy_is_a_test_of_its_own(ws):
    ws.write("mine/a.out", "3\n")
    ws.problem({name: ("1 2\n", "3\n") for name in ("a", "a@loose")}, output_only=True)
    assert verdicts(ws.run("mine").result) == {"a": "AC", "a@loose": "WA"}

    ws.write("check.py", "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())\n")
    subtasks = [
        {"name": "strict", "points": 50, "tests": "*"},
        {"name": "loose", "points": 50, "tests": "a", "checker_args": ["x"]},
    ]
    ws.problem({}, output_only=True, checker={"file": "check.py"}, subtasks=subtasks)
    assert verdicts(ws.run("mine").result) == {"a": "AC", "a@loose_": "AC", "a@loose": "WA"}


def test_equal_inputs_do_not_share_a_cached_answer(ws):
    ws.write("mine/1.out", "3\n")
    ws.problem({name: ("1 2\n", "3\n") for name in "12"}, output_only=True, solutions=[{"file": "mine", "score": 0}])
    for _ in range(2):
        assert verdicts(ws.run().result) == {"1": "AC", "2": "WA"}


def test_submit_keeps_the_best_answer_to_each_test(ws):
    ws.problem(THREE, output_only=True)
    for folder, answers in {"first": {"1": 0, "2": 4, "3": 6}, "second": {"1": 2, "3": 0}}.items():
        for name, answer in answers.items():
            ws.write(f"{folder}/{name}.out", f"{answer}\n")
    assert "is 0/100" in ws.grader("submit", "first").out
    assert "with 0 points. The best for p is 100/100" in ws.grader("submit", "second").out
    ws.write("testdata/p/2.out", "7\n")
    ws.write("first/2.out", "7\n")
    assert ws.grader("submit", "--rejudge").err == ""
    assert "0/100" in ws.grader("status").out.split()


def test_stubs_under_any_name(ws):
    stubs = {
        "c": ws.write("s/run.c", c_sum("add(a, b)", prelude="long add(long, long);")),
        "cpp": {"files": ws.write("s/all.cpp", c_sum("add(a, b)", prelude='#include "add.cpp"')), "module": "add"},
        "python": {
            "files": ws.write("s/go.py", "import add\nprint(add.add(*map(int, input().split())))"),
            "module": "add",
        },
        "java": ws.write(
            "s/Run.java",
            "public class Run { public static void main(String[] x) { var in = new java.util.Scanner(System.in);"
            "System.out.println(Add.add(in.nextLong(), in.nextLong())); } }",
        ),
    }
    ws.problem(stubs=stubs)
    # Right solutions lie beside the stubs under the very names that those ask for.
    ws.write("s/add.py", "def add(a, b): return a + b")
    ws.write("s/add.cpp", "long add(long a, long b) { return a + b; }")
    for name, source in {
        "s/mine.c": "long add(long a, long b) { return 3; }",
        "s/mine.cpp": "long add(long a, long b) { return 3; }",
        "s/mine.py": "def add(a, b): return 3",
        "elsewhere/mine.py": "def add(a, b): return 3",
        "s/Mine.java": "public class Add { static long add(long a, long b) { return 3; } }",
    }.items():
        assert verdicts(ws.judge(source, name=name)) == {"1": "AC", "2": "WA"}, name
    assert ws.run("s/add.py", "s/add.cpp").status == 0
    assert "has a stub only for" in ws.judge("console.log(3)", name="a.js")["message"]


def test_encode_then_decode(ws):
    checker = c_program(
        """
        char mode, said[99]; long n, secret; FILE* file;
        fscanf(fopen(argv[1], "r"), " %c %ld", &mode, &n);
        if (scanf("%98s", said) != 1 || chdir(argv[3]) != 0) return 43;
        if (mode == 'd') return fscanf(fopen("secret", "r"), "%ld", &secret), atol(said) == secret ? 42 : 43;
        file = fopen("secret", "w"), fprintf(file, "%ld", n), fclose(file);
        file = fopen("nextpass.in", "w"), fprintf(file, "d %s\\n", said), fclose(file);
        return 42;"""
    )
    ws.problem({"1": ("e 5\n", None)}, passes=2, checker={"file": ws.write("check.c", checker), "protocol": "kattis"})
    coder = "mode, n = input().split()\nprint(int(n) + (1 if mode == 'e' else %d))"
    assert ws.judge(coder % -1, name="a.py")["verdict"] == "AC"
    assert first_failure(ws.judge(coder % 0, name="a.py"))["message"].startswith("pass 2: ")
    found = ws.grader("stress", "a.py", "--spec", '"e" n:1..9')
    assert found.status == 1 and "e 1" in found.out


def test_a_language_gets_extra_time_and_memory(ws):
    hungry = c_sum(
        before="char* kept = malloc(40 << 20); for (int i = 0; i < 40 << 20; i += 4096) ((volatile char*)kept)[i] = 1;"
    )
    ws.problem(memory_limit_mib=16, time_limit_ms=1000)
    assert ws.judge(hungry)["verdict"] == "MLE"
    ws.config["languages"] = {"c": {"time_multiplier": 2, "extra_time_ms": 500, "extra_memory_mib": 48}}
    ws.save_config()
    result = ws.judge(hungry)
    assert (result["verdict"], result["time_limit_ms"], result["extra_memory_mib"]) == ("AC", 2500, 48)


@pytest.mark.parametrize(
    "settings, words",
    [
        ({"manager": "m.c", "checker": "tokens"}, 'with "manager" has no "checker"'),
        ({"manager": {"file": "m.c", "processes": 65}}, "64"),
        ({"manager": {"file": "m.c", "io": "pipe"}}, '"stdio" or "fifo"'),
        ({"output_only": True, "interactor": "m.c"}, 'has no "interactor"'),
        ({"passes": 2, "checker": "m.c"}, "can ask for another pass"),
        ({"stubs": {"pyton": "m.c"}}, 'did you mean "python"'),
        ({"stubs": {"python": "m.c"}}, "needs a source in python"),
        ({"samples": "x*"}, "matches no test"),
        ({"statement": "lost.md"}, "lost.md"),
        ({"rounding": {"mode": "up"}}, "half-even"),
        ({"solutions": [{"file": "m.c", "score": [5, 1]}]}, "lowest score comes first"),
        ({"solutions": [{"file": "m.c", "subtask_scores": {"al": 1}}]}, 'did you mean "all"'),
        ({"subtasks": [{"name": "a", "points": 1, "tests": "*", "checker_args": [1]}]}, "needs a checker program"),
        ({"subtasks": [{"name": "a", "points": 1, "tests": "*", "scoring": "threshold"}]}, '"threshold" is missing'),
        ({"subtasks": [{"name": "a", "points": 1, "includes": "a"}]}, "at least one test"),
    ],
)
def test_mistakes_are_named_with_their_place(ws, settings, words):
    ws.write("m.c", "")
    ws.problem(**settings)
    refused = ws.grader("list")
    assert refused.status == 2 and words in refused.err and "config.json:" in refused.err, refused
