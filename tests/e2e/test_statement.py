"""From a pasted statement to samples, a spec and a bug."""
import json

import pytest

from harness import GRADER, REPOSITORY, c_program, files_in, scores

LARGEST = """Largest
Time limit: 1 second, memory limit: 64 MB
Input
The first line contains an integer n (1 ≤ n ≤ 2·10^5).
The second line contains n integers a_1, ..., a_n (0 ≤ a_i ≤ 20000).{more}
Output
Print their sum.{output}
Sample Input
3
4 2 7
Sample Output
13
"""

PILE = """접시 쌓기
제한
• $1 \\le M \\le 100\\,000$
• $W_j$ 는 영어 소문자로 된 길이 $1$ 이상 $8$ 이하의 문자열 또는 TAKE 이다.
• $W_j$ 가 TAKE 일 때 접시가 항상 있다.
서브태스크
1. (30점) $M \\le 500$
2. (70점) 추가 제한이 없다.
입력
$M$
$W_1$
$\\vdots$
$W_M$
예제 입력 1
5
red
blue
TAKE
TAKE
green
예제 출력 1
blue
red
"""


def summing(total="long", size=200005, extra=""):
    return c_program(
        f'int n; {total} sum = 0; scanf("%d", &n);\n'
        f'for (int i = 0; i < n; ++i) scanf("%d", &a[i]), sum += a[i];\n{extra}\nprintf("%ld\\n", (long)sum);',
        f"int a[{size}];",
    )


def add(ws, more="", output=""):
    done = ws.grader("add", "a.c", "--statement", ws.write("a.txt", LARGEST.format(more=more, output=output)))
    assert done.status == 0, done
    return done


def stress(ws, source, *arguments, cases=600):
    return ws.grader("stress", ws.write("a.c", source), "--cases", cases, "--shrink-time", 1, "--json", "-", *arguments)


def test_add_writes_samples_settings_and_a_spec_that_quotes_the_statement(ws):
    assert "Read 1 sample, 1 s, 64 MiB, the input's format." in add(ws).out
    files = files_in(ws.root)
    assert (files["a.c"], files["test/a/sample-1.in"], files["test/a/sample-1.out"]) == (b"", b"3\n4 2 7\n", b"13\n")
    settings = json.loads(files["test/a/grader.json"])
    assert settings == {"time_limit_ms": 1000, "memory_limit_mib": 64, "checker": "tokens"}
    assert b"# The first line contains an integer n (1 <= n <= 2*10^5).\nn:1..2*10^5\n" in files["a.spec"]
    assert ws.grader("run", ws.write("a.c", summing())).status == 0


def test_a_statement_can_be_piped_in_any_encoding_that_says_its_own(ws):
    ws.write("a.txt", LARGEST.format(more="", output="").replace("\n", "\r\n").encode("utf-16"))
    assert ws.shell(f"{GRADER} add a.c --statement - < a.txt").status == 0
    assert (ws.root / "test/a/sample-1.in").read_text() == "3\n4 2 7\n"


def test_what_the_user_edited_is_kept_and_the_rest_follows_the_statement(ws):
    add(ws)
    ws.write("a.spec", "n:1..5; a[n]:0..9\n")
    done = add(ws, output=" The error may be 1e-4.")
    assert "Kept as you have them, though the statement differs: a.spec" in done.out
    assert (ws.root / "a.spec").read_text() == "n:1..5; a[n]:0..9\n"
    assert json.loads((ws.root / "test/a/grader.json").read_text())["checker"] == "float:0.0001"


def test_the_sources_own_tests_check_a_statement_without_samples(ws):
    ws.write("test/a/mine.in", "2\n1 30000\n")
    tex = r"\section*{Input} The first line has $n$ ($1 \le n \le 9$)."
    tex += r" The next line has $n$ integers $a_i$ ($0 \le a_i \le 50$)."
    assert ws.grader("add", "a.c", "--statement", ws.write("a.tex", tex)).status == 0
    assert "# unread: The next line has n integers" in (ws.root / "a.spec").read_text()


@pytest.mark.parametrize(
    "page, cause",
    [
        ("<html><body><p>Sign in to continue.</p></body></html>", "it is no statement"),
        ("%PDF-1.7\n", "it is not text"),
        ("<html>" + "<div>" * 50_000 + "</html>", "nest more than"),
        ("Input\n" + "1 <= n <= 9, " * 10_000, "bytes of text"),
        ("x" * (9 << 20), "larger than the limit"),
    ],
)
def test_a_page_that_cannot_be_read_is_refused_and_leaves_nothing(ws, page, cause):
    done = ws.grader("add", "a.c", "--statement", ws.write("page", page))
    assert done.status == 2 and cause in done.err and "page" in done.err, done
    assert list(files_in(ws.root)) == ["page"]


@pytest.mark.parametrize("wrong, cause", [
    (summing(size=100005), "buffer overflow"),
    (summing(total="int"), "integer overflow"),
])
def test_without_a_reference_the_largest_inputs_show_short_arrays_and_overflows(ws, wrong, cause):
    add(ws)
    failure = stress(ws, wrong).json["failure"]
    assert cause in failure["diagnosis"]["cause"]


def test_the_mended_program_passes(ws):
    add(ws)
    assert stress(ws, summing()).status == 0


def test_undefined_behaviour_with_the_right_output_is_shown_and_is_no_failure(ws):
    add(ws)
    lucky = summing(extra="volatile int unused = 2147483647; unused = unused + n;")
    done = stress(ws, lucky, "--reference", ws.write("ref.c", summing()))
    (found,) = done.json["undefined_behaviour"]
    assert done.status == 0 and "overflow" in found["diagnosis"]["cause"] and found["input"]


def test_an_unset_variable_is_named(ws):
    add(ws)
    unset = "volatile long unset; sum += unset == 0 ? 0 : unset < 0 ? 1 : 2;"
    failure = stress(ws, summing(extra=unset)).json["failure"]
    assert failure["diagnosis"]["cause"] == "a variable is read before it is set"


@pytest.mark.parametrize("seed", [1, 2])
def test_one_word_of_nine_letters_is_found(ws, seed):
    reading = 'char s[2000]; scanf("%s", s); int code = 1;\n'
    reading += 'for (int i = 0; s[i] && i < 20; ++i) code = 2 * code + s[i] % 2;'
    ws.write("ref.c", c_program(reading + 'puts("0");'))
    wrong = c_program(reading + 'printf("%d\\n", code * 3 == 2571);')
    done = stress(ws, wrong, "--reference", "ref.c", "--spec", "s:[ab]{1..1000}", "--seed", seed, cases=5000)
    assert done.json["failure"]["input"] == "ababaabba\n"


def test_a_difference_is_no_wa_where_several_answers_are_right(ws):
    add(ws, output=" If there are several answers, print any of them.")
    ws.write("ref.c", summing())
    other = stress(ws, summing(extra="++sum;"), "--reference", "ref.c", cases=50)
    assert other.status == 0 and other.json["undecided"] == 50 and not other.json["outputs_checked"]
    assert ws.run("a.c").result["verdict"] == "JE"
    assert ws.run("a.c", "--checker", "tokens").result["verdict"] == "WA"
    assert stress(ws, c_program('puts("NO");'), "--reference", "ref.c").json["failure"]["verdict"] == "WA"


def test_a_draft_shows_beside_failures_drops_crashes_and_saves_nothing(ws):
    guarantee = "It is guaranteed that the first and the last number differ."
    assert guarantee in add(ws, more=" " + guarantee).out
    ws.write("ref.c", summing(extra="if (a[0] == a[n - 1]) abort();"))
    wrong = ws.write("a.c", summing(extra="sum += a[n - 1] == 0;"))
    done = ws.grader("stress", wrong, "--reference", "ref.c", "--save")
    assert done.status == 1 and guarantee in done.out and "Not saved" in done.out, done
    assert "\n    2\n    1 0\n" in done.out, done
    refused = ws.grader("harden", ws.write("a.c", summing()), "--save")
    assert refused.status == 2 and guarantee in refused.err
    assert sorted(files_in(ws.root / "test/a")) == ["grader.json", "sample-1.in", "sample-1.out"]


def test_new_makes_subtasks_and_tests_that_tell_a_slow_solution_apart(ws):
    assert ws.grader("new", "pile", "--statement", ws.write("pile.txt", PILE)).status == 0
    stack, slow = (ws.write(name, (REPOSITORY / "solutions/library2" / name).read_text().replace("READ", "TAKE"))
                   for name in ("stack.cpp", "quadratic.cpp"))
    fast, quadratic = ws.run("--reference", stack, "--time-limit-ms", 300, stack, slow).json["results"]
    assert scores(fast) == {"subtask1": ("AC", 30), "subtask2": ("AC", 70)}
    assert scores(quadratic) == {"subtask1": ("AC", 30), "subtask2": ("TLE", 0)}


def test_a_generate_entry_names_its_pattern(ws):
    reference = ws.write("ref.c", c_program('puts("1");'))
    ws.problem({}, spec="n:5; tree n", reference=reference, generate=[{"name": "t", "pattern": "star"}])
    assert ws.grader("generate", "--out", "made").status == 0
    inputs = [text for name, text in files_in(ws.root / "made").items() if name.endswith(".in")]
    assert inputs == [b"5\n1 2\n1 3\n1 4\n1 5\n"]
    ws.problem({}, spec="n:5; tree n", generate=[{"name": "t", "pattern": "sorted"}])
    assert "no pattern \"sorted\", only random, path, star" in ws.grader("list").err


@pytest.mark.parametrize("kinds, suffix, verdicts", [
    ("absolute", ":absolute", [False, True]),
    ("relative", ":relative", [True, False]),
    ("absolute or relative", "", [True, True]),
])
def test_only_the_kind_of_error_that_is_named_is_allowed(ws, kinds, suffix, verdicts):
    ws.write("a.txt", LARGEST.format(more="", output=f" The {kinds} error may be 0.01.")
             + "Sample Input\n1\n0\nSample Output\n0\n")
    ws.grader("add", "a.py", "--statement", "a.txt")
    assert json.loads((ws.root / "test/a/grader.json").read_text())["checker"] == "float:0.01" + suffix
    for wrong, is_accepted in zip(["total * 1.005", "total + 0.005"], verdicts):
        ws.write("a.py", f"input()\ntotal = sum(map(int, input().split()))\nprint({wrong})\n")
        assert (ws.grader("run", "a.py").status == 0) == is_accepted


@pytest.mark.parametrize("side", ["Range Queries\n...\nTall Towers\n", "\nCPU Time limit\n3 seconds\nEasy\n"])
def test_a_sidebar_after_a_pasted_page_is_no_part_of_the_answer(ws, side):
    ws.write("a.txt", LARGEST.format(more="", output="").replace("Time limit: 1 second, ", "") + side)
    done = ws.grader("add", "a.c", "--statement", "a.txt")
    assert (ws.root / "test/a/sample-1.out").read_text() == "13\n"
    assert ("3 s" in done.out) == ("CPU" in side)


def test_the_last_subtask_gets_the_rest_of_the_stated_score(ws):
    page = LARGEST.format(more="\nPartial Score\nIn the tests worth 300 points, n ≤ 1000.", output="")
    ws.write("a.txt", "Score : 700 points\n" + page)
    assert "one was added, with 400 points" in ws.grader("new", "sum", "--statement", "a.txt").out


def test_a_source_that_borrows_tests_gets_their_spec_and_brute_force_too(ws):
    add(ws)
    ws.write("a.c", summing())
    ws.write("a_brute.c", summing())
    done = ws.grader("stress", ws.write("a_new.c", summing(extra="sum += n == 2;")), "--seed", 1, "--json", "-")
    failure = done.json["failure"]
    assert (failure["verdict"], failure["input"][:2], failure["guessed"]) == ("WA", "2\n", False), done
