"""generators/generators.yaml of BAPCtools."""
import hashlib

import pytest

from harness import c_program, verdicts
from test_kattis import MODERN, kattis

ECHO = c_program("for (int c; (c = getchar()) != EOF;) putchar(c);")
SOLUTION = "solution: /submissions/accepted/echo.c\n"
PROGRAMS = {
    "submissions/accepted/echo.c": ECHO,
    "generators/say.sh": 'IFS=,; echo "$*"',
}


def package(ws, plan, files={}, settings=MODERN, stored=()):
    kattis(ws, settings, {**PROGRAMS, **files, "generators/generators.yaml": plan}, stored)


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*") if path.is_file()}


def generated(ws):
    """Each test's input and answer."""
    before = files_in(ws.root / "pack")
    finished = ws.grader("generate", "--problem", "pack", "--out", "out")
    assert finished.status == 0, finished
    assert files_in(ws.root / "pack") == before
    files = files_in(ws.root / "out")
    return {name[:-3]: (text, files[name[:-3] + ".out"]) for name, text in files.items() if name.endswith(".in")}


def seed(text):
    return int(hashlib.sha512(text.encode()).hexdigest(), 16) % 2**31


def test_names_arguments_and_seeds(ws):
    plan = r"""
random_salt: pepper
data:
  secret:
    data:
      - small:
          data:
            - '': say.sh {seed}
            - spaced: say.sh  x{seed:3}
            - run: {generate: 'say.sh {count} {{N}}', count: -1..=1}
            - some: {generate: 'say.sh {seed}', count: [1, 10], random_salt: ''}
      - named:
          include: [first, spaced]
          data:
            quoted: say.sh 'a b' "c\"d" e\ f '' {name}
  sample:
    data: [first: {in: '1'}]
  invalid_input:
    data: [bad: {in: x, count: 2}]
"""
    package(ws, SOLUTION + plan, settings=MODERN + "constants: {N: 7}\n")
    spaced = f"x{seed('peppersay.sh  x{seed:3}')}"
    expected = {
        "sample/01-first": "1",
        "secret/1-small/02": seed("peppersay.sh {seed}"),
        "secret/1-small/03-spaced": spaced,
        "secret/1-small/04-run--1": "-1,7",
        "secret/1-small/05-run-00": "0,7",
        "secret/1-small/06-run-01": "1,7",
        "secret/1-small/07-some-1": seed("say.sh {seed}"),
        "secret/1-small/08-some-10": seed(":9say.sh {seed}"),
        "secret/2-named/01-first": "1",
        "secret/2-named/03-spaced": spaced,
        "secret/2-named/quoted": 'a b,c"d,e f,,testcase',
    }
    assert generated(ws) == {name: (f"{text}\n", f"{text}\n") for name, text in expected.items()}
    assert "duplicate" not in ws.grader("verify", "--problem", "pack").out


def test_where_inputs_and_answers_come_from(ws):
    plan = """
generators: {bundle: [parts/word.h, parts/main.c]}
data:
  secret:
    data:
      both: {copy: manual/both}
      bundle: bundle
      input: {copy: manual/input}
      other: {in: '1', solution: /generators/other.py}
      retried: {generate: 'fourth.sh {seed}', retries: 5}
      stated: {copy: manual/both, ans: mine}
      validator: validator
      written: write.sh {name}
"""
    start = seed("fourth.sh {seed}")
    files = {
        "manual/both.in": "2\r\n",
        "manual/both.ans": "two\n",
        "manual/input.in": "3\n",
        "other.py": "print('other')",
        "fourth.sh": f'[ "$1" = {start + 3} ] && echo "$1"',
        "write.sh": 'echo ignored; echo in >"$1.in"; echo ans >"$1.ans"',
        "parts/word.h": '#define WORD "word"',
        "parts/main.c": c_program("puts(WORD);", '#include "word.h"'),
        "validator/validation.h": "#include <stdio.h>",
        "validator/a.cpp": '#include "validation.h"\nint main(int, char** words) { puts(words[0]); }',
    }
    package(ws, SOLUTION + plan, {"generators/" + name: text for name, text in files.items()})
    assert generated(ws) == {
        "secret/both": ("2\n", "two\n"),
        "secret/bundle": ("word\n", "word\n"),
        "secret/input": ("3\n", "3\n"),
        "secret/other": ("1\n", "other\n"),
        "secret/retried": (f"{start + 3}\n", f"{start + 3}\n"),
        "secret/stated": ("2\n", "mine\n"),
        "secret/validator": ("generator\n", "generator\n"),
        "secret/written": ("in\n", "ans\n"),
    }


def test_settings_of_groups_and_tests_decide_scores(ws):
    plan = """
data:
  secret:
    data:
      loose:
        test_group.yaml: {max_score: 30}
        data: {a: say.sh A}
      own:
        test_group.yaml: {max_score: 10}
        data: {b: {in: B, yaml: {output_validator_args: [case_sensitive]}}}
      strict:
        test_group.yaml: {max_score: 60, output_validator_args: [case_sensitive]}
        include: [loose]
"""
    package(ws, plan, settings=MODERN + "type: scoring\n")
    finished = ws.run("--problem", "pack", ws.write("lower.py", "print(input().lower())"))
    assert verdicts(finished.result) == {"secret/loose/a": "AC", "secret/own/b": "WA", "secret/strict/a": "WA"}
    assert finished.result["score"] == 30 and "names no solution" in finished.json["notes"][0]


@pytest.mark.parametrize(
    "second, stored, inputs, note",
    [
        ("say.sh b", ["1-a", "2-b"], {"1-a": "1 10", "2-b": "2 10"}, "generators.yaml is not run"),
        ("say.sh b", ["a", "c"], {"a": "1 10", "b": "b", "c": "2 10"}, "the others in generators.yaml are generated"),
    ],
)
def test_stored_tests_come_first(ws, second, stored, inputs, note):
    plan = f"data: {{secret: {{data: {{a: say.sh a, b: {second}}}}}}}"
    package(ws, SOLUTION + plan, stored=["secret/" + name for name in stored])
    assert {name[7:]: texts[0].strip() for name, texts in generated(ws).items()} == inputs
    assert note in ws.run("--problem", "pack").json["notes"][0]


def test_some_stored_tests_do_not_stand_in_for_those_that_cannot_be_made(ws):
    package(ws, SOLUTION + "data: {secret: {data: {a: say.sh a, b: gone.py}}}", stored=["secret/a"])
    finished = ws.run("--problem", "pack")
    assert finished.status == 2 and "gone.py" in finished.err


def test_stress_uses_the_commands_with_a_seed(ws):
    package(ws, SOLUTION + "data: {secret: {data: {a: say.sh fixed, b: 'say.sh drawn {seed}'}}}")
    wrong = ws.write("a.py", "print('fixed')")
    finished = ws.grader("stress", "--problem", "pack", wrong, "--cases", "1", "--shrink-time", "0.1")
    assert finished.status == 1 and "drawn" in finished.out, finished


def test_mistakes_are_named_with_their_places(ws):
    mistakes = {
        "a: gone.py": 'there is no "gone.py" in generators/',
        "b: ../../outside.py": 'there is no "../../outside.py"',
        "c: say.sh 'open": "a quote or a backslash is left open",
        "d: {in: '1', count: 101}": "1 to 100 different values",
        "e: {copy: nothing}": "test secret/e has no input",
        "f: {in: '1', solution: }": "test secret/f has no answer",
        "g: {in: '1', generate: say.sh}": "is not supported",
        "h: {include: [later]}": '"later" is not the key of an earlier test',
        "i: {data: [{in: '1', ans: '1'}]}": "one level deeper",
        "j/k: say.sh": "cannot be the name of a test",
        "k: {include: [e], data: {e: say.sh}}": "two tests would be called secret/k/e",
        "l: {include: [e]}": "the key of several tests",
        "m: {in: '1', solution: echo.c}": "a path from the package's root",
    }
    ws.write("outside.py", "print(1)")
    package(ws, SOLUTION + "data:\n secret:\n  data:\n" + "".join(f"   {line}\n" for line in mistakes))
    finished = ws.grader("list", "--problem", "pack")
    assert finished.status == 2
    for number, words in enumerate(mistakes.values(), 5):
        assert any(f"generators.yaml:{number}:" in line and words in line for line in finished.err.splitlines()), words


@pytest.mark.parametrize(
    "entry, words",
    [
        ("{copy: ../../outside}", "outside.in: error: it lies outside the package"),
        ("settings.sh", "wrote arguments into testcase.yaml"),
        ("{generate: 'fail.sh {seed}', retries: 2}", "exited with status 1 for test secret/a"),
    ],
)
def test_tests_that_cannot_be_made(ws, entry, words):
    ws.write("outside.in", "1\n")
    files = {"generators/settings.sh": "echo 1; echo 'args: [1]' >testcase.yaml", "generators/fail.sh": "exit 1"}
    package(ws, SOLUTION + f"data: {{secret: {{data: {{a: {entry}}}}}}}", files)
    finished = ws.grader("run", "--problem", "pack")
    assert finished.status == 2 and words in finished.err, finished
