"""The validator and the comparison that go into a package decide exactly as the grader does."""
import random
import re
import subprocess

from exports import export
from harness import c_program, verdicts

SPECS = [
    't:1..3; repeat t { n:2..9 q:1..4; a[n]:-99..99; s:[a-z]{1..n}; tree n\n'
    'repeat q { either { "ask" l:1..n r:l..n | "set" i:1..n x:0..10^18 } } }; require sum(n) <= 20',
    'q:2..12; let pile = 0; repeat q { either { w:[a-z]{1..3}; pile += 1 | if pile > 0 then "READ"; pile -= 1 } }',
    "n:1..9; p[n]:permutation; q[n]:permutation from 0; r[n-1]:parents",
    "n:1..9; a[n]:1..40 increasing; b[n]:-5..5 descending; c[n]:1..30 distinct",
    "n:1..4 m:1..4; repeat n { row:[.#]{m} }; repeat n { a[m]:0..9 }; require n*m <= 12",
    "n:1..7 m:0..9; graph n m simple connected w:1..9",
    "n:2..7 m:0..9; graph n m directed acyclic simple from 0",
    's:brackets{2..9}; big:digits{1..25}; x:-1.50..2 c:("L"|"R"); blank; text:[a-z ]{1..9}',
    'repeat 1..5 until "0 0" { a:0..3 b:0..3 }',
    "repeat 0..4 until end { n:0..5 a[n]:1..9; require sum(a) <= 20 }",
    "k:0..2; a[2^k]:-2^63..2^63-1; s:[01]{1..9}; t:[01]{len(s)}",
]
DRAWN = 4
MUTANTS = 10  # of each


def mutated(text, rng):
    if rng.random() < 0.5:
        number = rng.choice(list(re.finditer(r"\d+", text)) or [re.match("", text)])
        return text[:number.start()] + str(int(number[0] or 0) + rng.choice([-1, 1])) + text[number.end():]
    at = rng.randrange(len(text) + 1)
    return text[:at] + rng.choice(["", " ", "\n", "0", "-", "+", ".", "a", "(", "\t"]) + text[at + rng.randrange(3):]


def test_a_spec_as_a_validator(ws):
    reference = ws.write("yes.c", c_program('puts("yes");'))
    rng = random.Random(1)
    outcomes = []
    for index, spec in enumerate(SPECS):
        settings = {"spec": ws.write("input.spec", spec), "reference": reference, "checker": "tokens"}
        ws.config["problems"].clear()
        ws.problem({}, **settings, generate=[{"name": "drawn", "count": DRAWN}])
        assert export(ws, "kattis", f"out{index}").status == 0
        validator = ws.root / f"out{index}/input_validators/spec"
        if index == 0:
            subprocess.run(["./build"], cwd=validator, check=True)
        else:
            (validator / "validator.bin").symlink_to(ws.root / "out0/input_validators/spec/validator.bin")

        inputs = [file.read_text() for file in sorted((ws.root / f"out{index}/data").rglob("*.in"))]
        inputs += [mutated(text, rng) for text in inputs for _ in range(MUTANTS)]
        # The grader would add a last newline before validating.
        inputs = {f"t{i}": text for i, text in enumerate(inputs) if text.endswith("\n")}
        ws.problem({name: (text, "") for name, text in inputs.items()}, name=f"m{index}", **settings)
        errors = ws.grader("generate", "--problem", f"m{index}", "--out", "unused").err
        causes = dict(re.findall(r"test (\w+) is not valid, says the spec\n +(.*)", errors))
        for name, text in inputs.items():
            alone = subprocess.run([validator / "run"], input=text, text=True, capture_output=True)
            assert (alone.returncode, alone.stderr.strip()) == (43 if name in causes else 42, causes.get(name, "")), (
                spec, text)
            outcomes.append(alone.returncode)
    assert min(outcomes.count(42), outcomes.count(43)) > len(outcomes) / 6


def test_a_subtasks_condition_reaches_its_group(ws):
    subtasks = [{"name": "small", "points": 40, "where": "a <= 1"}, {"name": "full", "points": 60, "tests": ["*"]}]
    ws.problem(spec="a:1..99 b:1..99", subtasks=subtasks, checker="tokens")
    assert export(ws, "kattis", "out").status == 0
    assert '["1-small"]' in (ws.root / "out/data/secret/1-small/test_group.yaml").read_text()
    validator = ws.root / "out/input_validators/spec"
    (validator / "validator.bin").symlink_to("/bin/cat")
    assert "require a <= 1" in ws.shell(f"{validator}/run 1-small").out
    assert ws.shell(f"{validator}/run").out == "a:1..99 b:1..99\n"


def test_the_built_in_comparisons(ws):
    outputs = ["1 Ab 0.5\n", "1 Ab 0.5", "1 Ab 0.5\r\n", "\ufeff1 Ab 0.5\n", "1 Ab 0.5 \n\n", "1  Ab 0.5\n",
               "1\nAb 0.5\n", "1 ab 0.5009\n", "1 Ab 0.502\n", "1.0 Ab 0.5\n", "1 Ab\n", ""]
    tests = {f"{i:03}": (output.encode().hex() + "\n", outputs[0]) for i, output in enumerate(outputs)}
    unhex = ws.write("unhex.c", c_program('for (unsigned byte; scanf("%2x", &byte) == 1;) putchar(byte);'))
    for comparison, accepted in {"lines": 5, "float:1e-3:exact-integers:ignore-case": 8}.items():
        ws.problem(tests, checker=comparison)
        assert export(ws, "cms", "out").status == 0
        original = verdicts(ws.run("--problem", "p", "--all", unhex).result)
        assert list(original.values()).count("AC") == accepted
        for i, output in enumerate(outputs):
            ws.write("found", output)
            alone = ws.shell(f"out/check/checker out/input/input{i}.txt out/output/output{i}.txt found")
            assert alone.out == ("1\n" if original[f"{i:03}"] == "AC" else "0\n"), (comparison, output)
