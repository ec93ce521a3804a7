#!/usr/bin/env python3
"""Times the grader beside a baseline for each kind of work, in one run. Prints a Markdown table."""
import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
JOBS = 2
SUM = "#include <iostream>\nint main() { long a, b; std::cin >> a >> b; std::cout << %s << '\\n'; }\n"
GENERATOR = (
    "#include <iostream>\n#include <random>\nint main(int, char** v) { std::mt19937 r(std::atoi(v[1])); "
    "std::cout << r() % 1000 << ' ' << r() % 1000 << '\\n'; }\n"
)
PYTHON_GENERATOR = "import random, sys\nrandom.seed(sys.argv[1])\nprint(*random.sample(range(1000), 2))\n"
PYTHON_SUM = "print(sum(map(int, input().split())))\n"
PYTHON_COMMANDS = ("python3 gen.py", "python3 b.py")
WHOLE_LIBRARY = "#include <bits/stdc++.h>\n"
PREAMBLES = {
    "Edit a `<bits/stdc++.h>` solution, get its verdict": (WHOLE_LIBRARY, 4),
    "The same with leading pragmas": ('#pragma GCC optimize("O3,unroll-loops")\n' + WHOLE_LIBRARY, 3),
    "The same with a personal header": ('#include "mine.hpp"\n', 3),
}
EDITED = """int main() {
    std::vector<long> numbers(2);
    std::cin >> numbers[0] >> numbers[1];
    std::sort(numbers.begin(), numbers.end());
    std::cout << (numbers[0] == -%d ? 0 : numbers[0] + numbers[1]) << '\\n';
}
"""
# The number makes each student's program another, or the results of one would serve all.
JAVA_SUM = """public class Main {
    public static void main(String[] arguments) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        System.out.println(Math.max(in.nextLong() + in.nextLong(), -%d));
    }
}
"""
MARKED_PYTHON_SUM = "print(sum(map(int, input().split())) + 0 * %d)\n"
C_SUM = """#include <stdio.h>
int main(void) {
    long a, b;
    if (scanf("%%ld %%ld", &a, &b) == 2) printf("%%ld\\n", a == ~%d ? 0 : a + b);
}
"""
# Students take turns with these.
HEADER_LISTS = ["iostream vector algorithm", "iostream vector algorithm string", "iostream vector algorithm cmath map"]
Work = Callable[[], object]


@dataclass
class Row:
    work: str
    baseline: str
    baseline_time: float
    time: float
    target: float  # the least baseline_time / time that meets it
    peers: dict[str, float] = field(default_factory=dict)

    def cells(self, peers: list[str]) -> list[str]:
        def ratio(value: float) -> str:
            return f"{value:.1f}x faster" if self.target > 1 else f"{1 / value:.2f}x the time"

        measured = self.baseline_time / self.time
        return [
            self.work,
            self.baseline,
            f"{self.baseline_time:.3f}",
            f"{self.time:.3f}",
            ratio(measured),
            ratio(self.target) + ("" if measured >= self.target else " (missed)"),
            *(f"{self.peers[name]:.3f}" if name in self.peers else "" for name in peers),
        ]


class Bench:
    def __init__(self, folder: Path, options: argparse.Namespace) -> None:
        self.folder = folder
        self.options = options
        # The system's Python, without a version manager's shim to slow the loops down.
        self.environment = {**os.environ, "GRADER_CACHE_DIR": str(folder / "cache"), "PATH": "/usr/bin:/bin"}
        (folder / "gen.py").write_text(PYTHON_GENERATOR)
        (folder / "b.py").write_text(PYTHON_SUM)
        (folder / "mine.hpp").write_text(f"#pragma once\n{WHOLE_LIBRARY}using Number = long long;\n")
        for name, text in {"a.cpp": SUM % "a + b", "b.cpp": SUM % "b + a", "gen.cpp": GENERATOR}.items():
            (folder / name).write_text(text)
            self.run("g++", "-O2", name, "-o", Path(name).stem)

    def run(self, *command: object, cwd: Path | None = None, worst: int = 0) -> None:
        finished = subprocess.run(
            [str(word) for word in command],
            cwd=cwd or self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        if not 0 <= finished.returncode <= worst:
            finished.check_returncode()

    def grader(self, *arguments: object, cwd: Path | None = None, worst: int = 0) -> None:
        self.run(self.options.build / "bin/grader", *arguments, "--jobs", JOBS, cwd=cwd, worst=worst)

    def race(self, *works: Work) -> list[float]:
        """The best time of each, taking turns so that drift hits all alike. The first round warms caches."""
        rounds = [[timed(work) for work in works] for _ in range(self.options.repeats + 1)]
        return [min(times) for times in zip(*rounds[1:])]

    def tests(self, count: int) -> Path:
        folder = self.folder / f"tests{count}"
        folder.mkdir(exist_ok=True)
        for number in range(count):
            (folder / f"{number}.in").write_text(f"{number} 1\n")
            (folder / f"{number}.out").write_text(f"{number + 1}\n")
        return folder

    def peers(self, oj: list[object], bt: list[object]) -> dict[str, float]:
        times = {}
        if self.options.oj:
            times["oj"] = self.race(lambda: self.run(self.options.oj, *oj))[0]
        if self.options.bt and bt:
            package = self.package_for_bt()
            times["bt"] = self.race(lambda: self.run(self.options.bt, *bt, cwd=package))[0]
        return times

    def package_for_bt(self) -> Path:
        package = self.folder / "sum"
        for folder in ["data/secret", "submissions/accepted", "statement"]:
            (package / folder).mkdir(parents=True)
        (package / "statement/problem.en.tex").write_text("\\problemname{Sum}\n")
        (package / "problem.yaml").write_text("problem_format_version: 2025-09\nname: Sum\nlimits: {time_limit: 1}\n")
        shutil.copy(self.folder / "a.cpp", package / "submissions/accepted")
        for file in self.tests(500).iterdir():
            shutil.copy(file, package / "data/secret" / file.name.replace(".out", ".ans"))
        return package


def timed(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def tiny(bench: Bench) -> Iterator[Row]:
    tests = bench.tests(500)
    loop = f'for t in {tests.name}/*.in; do ./a < "$t" > out && cmp -s out "${{t%.in}}.out" || exit 1; done'
    baseline, ours = bench.race(
        lambda: bench.run("bash", "-c", loop), lambda: bench.grader("run", "a.cpp", "-p", tests)
    )
    yield Row(
        "500 tiny tests",
        "bash loop",
        baseline,
        ours,
        9,
        bench.peers(["test", "-c", "./a", "-d", tests, "-j", JOBS], ["run", "--no-generate", "-j", JOBS]),
    )


def stress(bench: Bench) -> Iterator[Row]:
    spec = "a:0..999 b:0..999"
    for work, cases, (generator, reference), flags, target in [
        ("three C++ programs", 2000, ("./gen", "./b"), ["--generator", "gen.cpp", "--reference", "b.cpp"], 11),
        ("a spec and two C++ programs", 2000, ("./gen", "./b"), ["--spec", spec, "--reference", "b.cpp"], 15),
        ("Python generator and reference", 500, PYTHON_COMMANDS, ["--generator", "gen.py", "--reference", "b.py"], 10),
    ]:
        case = f"{generator} $i > in; ./a < in > out; {reference} < in > ans; cmp -s out ans || exit 1"
        baseline, ours = bench.race(
            lambda: bench.run("bash", "-c", f"for ((i = 0; i < {cases}; ++i)); do {case}; done"),
            lambda: bench.grader("stress", "a.cpp", *flags, "--cases", cases),
        )
        yield Row(f"{cases:,} stress cases, {work}", "bash loop", baseline, ours, target)


def runtimes(bench: Bench) -> Iterator[Row]:
    """One round each, with the loop timed on a tenth of the cases, since it would take a minute."""
    cases = 300
    for language, name, source, prepare, run, target in [
        ("Java", "Main.java", JAVA_SUM, "javac {0}/Main.java", "java -cp {0} Main", 30),
        ("PyPy", "main.pypy", MARKED_PYTHON_SUM, "true", "pypy3 {0}/main.pypy", 10),
    ]:
        for number, folder in enumerate(["solution", "reference"]):
            (bench.folder / folder).mkdir(exist_ok=True)
            (bench.folder / folder / name).write_text(source % number)
            bench.run("bash", "-c", prepare.format(folder))
        case = f"./gen $i > in; {run.format('solution')} < in > out; {run.format('reference')} < in > ans"
        loop = f"for ((i = 0; i < {cases // 10}; ++i)); do {case}; cmp -s out ans || exit 1; done"
        stress = ["stress", f"solution/{name}", "--reference", f"reference/{name}", "--spec", "a:0..999 b:0..999"]
        bench.grader(*stress, "--cases", 1)
        baseline = 10 * timed(lambda: bench.run("bash", "-c", loop))
        ours = timed(lambda: bench.grader(*stress, "--cases", cases, "--time", 600))
        yield Row(f"{cases} stress cases, a spec and two {language} programs", "bash loop", baseline, ours, target)


def classes(bench: Bench) -> Iterator[Row]:
    """One round each on new sources, with the loop timed on a quarter of the class."""

    def in_cpp(student: int) -> str:
        headers = HEADER_LISTS[student % len(HEADER_LISTS)].split()
        return "".join(f"#include <{header}>\n" for header in headers) + EDITED % (student + 1)

    tests = bench.tests(10)
    in_java, in_c, in_python = JAVA_SUM.__mod__, C_SUM.__mod__, MARKED_PYTHON_SUM.__mod__
    for language, size, name, source, prepare, run, target in [
        ("Java", 12, "Main.java", in_java, "javac -d built $f", "java -cp built Main", 3),
        ("C++", 40, "main.cpp", in_cpp, "g++ -O2 -std=c++20 $f", "./a.out", 5),
        ("C", 100, "main.c", in_c, "gcc -O2 $f", "./a.out", 2.5),
        ("Python", 60, "main.py", in_python, "true", "python3 $f", 6),
    ]:
        folder = bench.folder / f"class{size}"
        files = [folder / f"student{student}" / name for student in range(size)]
        for student, file in enumerate(files):
            file.parent.mkdir(parents=True)
            file.write_text(source(student))
        judge = f'for t in {tests.name}/*.in; do {run} < "$t" > out && cmp -s out "${{t%.in}}.out" || exit 1; done'
        loop = f"for f; do {prepare} && {judge}; done"
        baseline = 4 * timed(lambda: bench.run("bash", "-c", loop, "loop", *files[: size // 4]))
        ours = timed(lambda: bench.grader("run", "--submissions", folder, "-p", tests, "--json", "class.json"))
        results = json.loads((bench.folder / "class.json").read_text())["results"]
        if [result["verdict"] for result in results] != ["AC"] * size:
            sys.exit(f"the class in {language} did not pass")
        yield Row(f"A class of {size} in {language}, 10 tiny tests", "bash loop", baseline, ours, target)


def harden(bench: Bench) -> Iterator[Row]:
    source, report = REPOSITORY / "solutions/kanbun/queues.cpp", bench.folder / "harden.json"
    (compiling,) = bench.race(lambda: bench.run("g++", "-O2", "-std=c++20", source))
    bench.grader("run", "-p", "kanbun", source, cwd=REPOSITORY)
    # Status 1 only says that the tests let a mutant through.
    ours = timed(lambda: bench.grader("harden", "-p", "kanbun", source, "--json", report, cwd=REPOSITORY, worst=1))
    counts = json.loads(report.read_text())
    finished = counts["mutants"] - counts["untested"]
    yield Row(f"Harden a C++ solution: {finished} mutants", "a compile for each", finished * compiling, ours, 6)


def edit(bench: Bench) -> Iterator[Row]:
    tests = bench.tests(1)

    def edited(preamble: str) -> str:
        (bench.folder / "edited.cpp").write_text(preamble + EDITED % time.time_ns())
        return "edited.cpp"

    for work, (preamble, target) in PREAMBLES.items():
        baseline, ours = bench.race(
            lambda: bench.run("bash", "-c", f"g++ -O2 -std=c++20 {edited(preamble)} && ./a.out < {tests.name}/0.in"),
            lambda: bench.grader("run", edited(preamble), "-p", tests),
        )
        yield Row(work, "`g++ && ./a.out`", baseline, ours, target)


def build(bench: Bench) -> Iterator[Row]:
    (bench.folder / "empty.cpp").write_text(WHOLE_LIBRARY + "int main() {}\n")
    (baseline,) = bench.race(lambda: bench.run("g++", "-O2", "-std=c++20", "empty.cpp"))
    bench.run("git", "clone", REPOSITORY, "clone")
    ours = timed(lambda: bench.run("clone/scripts/build"))
    yield Row("A clean `scripts/build`", "compiling `<bits/stdc++.h>`", baseline, ours, 1 / 50)


def workspace(bench: Bench) -> Iterator[Row]:
    def cpu_time() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    shutil.rmtree(bench.folder / "cache", ignore_errors=True)
    before = cpu_time()
    cold = timed(lambda: bench.grader("run", cwd=REPOSITORY))
    yield Row("This workspace, empty cache", "its CPU time / cores", (cpu_time() - before) / JOBS, cold, 1 / 1.15)
    yield Row(
        "This workspace again", "empty cache", cold, bench.race(lambda: bench.grader("run", cwd=REPOSITORY))[0], 100
    )


def compare(bench: Bench) -> Iterator[Row]:
    block = "".join(
        f"{number * 2654435761 % 10**(1 + number % 9)}" + (" " if number % 7 else "\n") for number in range(175_000)
    )
    for name, text in {"same1": block, "same2": block, "spaced": block.replace(" ", "\n")}.items():
        with (bench.folder / name).open("w") as file:
            for _ in range(200 * 2**20 // len(block)):
                file.write(text)
    for checker, other, allowed in [
        *((name, "same2", 1.5) for name in ["exact", "lines", "tokens", "float:1e-6"]),
        ("tokens", "spaced", 6),
    ]:
        baseline, ours = bench.race(
            lambda: bench.run("cmp", "same1", "same2"),
            lambda: bench.run(bench.options.build / "bin/bench_compare", checker, "same1", other),
        )
        yield Row(
            f"Compare 200 MiB, `{checker}`" + (", unequal white space" if other == "spaced" else ""),
            "`cmp`",
            baseline,
            ours,
            1 / allowed,
        )


def scale(bench: Bench) -> Iterator[Row]:
    few, many = bench.tests(1000), bench.tests(10000)
    baseline, ours = bench.race(
        lambda: bench.grader("run", "a.cpp", "-p", few), lambda: bench.grader("run", "a.cpp", "-p", many)
    )
    yield Row("10,000 tests", "1,000 tests", baseline, ours, 1 / 11)


def main() -> int:
    in_order = [tiny, stress, runtimes, classes, harden, edit, workspace, compare, scale, build]
    kinds = {kind.__name__: kind for kind in in_order}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=list(kinds), help="may be repeated")
    parser.add_argument("--build", type=lambda path: Path(path).resolve(), default=REPOSITORY / "build")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--oj", help="the path of online-judge-tools' oj, to time it too")
    parser.add_argument("--bt", help="the path of BAPCtools' bt, to time it too")
    options = parser.parse_args()
    subprocess.run(
        ["cmake", "--build", options.build, "--target", "grader", "bench_compare"], check=True, stdout=sys.stderr
    )

    peers = [name for name in ["oj", "bt"] if getattr(options, name)]
    print(
        "| "
        + " | ".join(
            ["Work", "Baseline", "Baseline (s)", "grader (s)", "Ratio", "Target", *(f"{name} (s)" for name in peers)]
        )
        + " |"
    )
    print("|---|---|" + "--:|" * (4 + len(peers)))
    all_met = True
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options)
        for name in options.only or kinds:
            for row in kinds[name](bench):
                print("| " + " | ".join(row.cells(peers)) + " |", flush=True)
                all_met = all_met and row.baseline_time / row.time >= row.target
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
