"""Drives the real executable in throw-away workspaces."""
import json
import os
import subprocess
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
GRADER = os.environ.get("GRADER", str(REPOSITORY / "build/bin/grader"))

# C compiles ten times faster than C++, so tests use it wherever the language does not matter.
C_HEADERS = "".join(f"#include <{name}.h>\n" for name in ["stdio", "stdlib", "string", "unistd"])


def c_program(body, prelude=""):
    return f"#define _GNU_SOURCE\n{C_HEADERS}{prelude}\nint main(int argc, char** argv) {{\n{body}\nreturn 0;\n}}\n"


def c_sum(expression="a + b", before="", after="", prelude=""):
    """A solution of the A+B problem that Workspace.problem() sets up."""
    return c_program(
        f'long a, b; if (scanf("%ld %ld", &a, &b) != 2) return 9;\n{before}\n'
        f'printf("%ld\\n", (long)({expression})); fflush(stdout);\n{after}',
        prelude,
    )


# Ends by itself, in case the guard that is being tested fails.
SPIN = "alarm(30); for (volatile long i = 0;; ++i) {}"
SUM_TESTS = {"1": ("1 2\n", "3\n"), "2": ("20 22\n", "42\n")}


class Finished:
    def __init__(self, process):
        self.status = process.returncode
        self.out = process.stdout.decode()
        self.err = process.stderr.decode()

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def result(self):
        (only,) = self.json["results"]
        return only

    def __repr__(self):
        return f"status {self.status}\n{self.out[:3000]}\n{self.err[:3000]}"


class Workspace:
    def __init__(self, root, cache):
        self.root = Path(root)
        self.root.mkdir(parents=True, exist_ok=True)
        self.cache = Path(cache)
        self.config = {"version": 1, "problems": {}}

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def save_config(self):
        self.write("config.json", json.dumps(self.config, indent=2))

    def problem(self, tests=SUM_TESTS, name="p", **settings):
        """Adds or replaces a problem. `tests` maps names to (input, answer or None)."""
        for test, (given, answer) in tests.items():
            self.write(f"testdata/{name}/{test}.in", given)
            if answer is not None:
                self.write(f"testdata/{name}/{test}.out", answer)
        self.config["problems"][name] = settings
        self.save_config()

    def environment(self, extra=None):
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(("GITHUB_", "GRADER_"))}
        own = {"GRADER_CACHE_DIR": str(self.cache), "XDG_CONFIG_HOME": str(self.root.parent / "settings"),
               "GRADER_BROWSER": "none"}  # a PDF takes a second, so a test that wants one asks for it
        return {**inherited, **own, **(extra or {})}

    def grader(self, *arguments, env=None, cwd=".", prefix=(), timeout=300):
        return Finished(
            subprocess.run(
                [*prefix, GRADER, *map(str, arguments)],
                cwd=self.root / cwd,
                timeout=timeout,
                env=self.environment(env),
                stdin=subprocess.DEVNULL,
                capture_output=True,
            )
        )

    def start(self, *arguments, env=None, **options):
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.Popen([GRADER, *map(str, arguments)], cwd=self.root, env=self.environment(env), **options)

    def shell(self, command):
        """Runs a command line as the grader printed it."""
        return Finished(
            subprocess.run(
                ["bash", "-c", command],
                cwd=self.root,
                env=self.environment(),
                timeout=300,
                stdin=subprocess.DEVNULL,
                capture_output=True,
            )
        )

    def run(self, *arguments, **options):
        """`grader run`, with the JSON report as its standard output."""
        return self.grader("run", "--json", "-", *arguments, **options)

    def judge(self, source, *arguments, name="solution.c", **options):
        """The report's one result for this source."""
        finished = self.run(self.write(name, source), *arguments, **options)
        assert finished.status in (0, 1), finished
        return finished.result


def verdicts(result):
    return {test["name"]: test["verdict"] for test in result["tests"]}


def scores(result):
    return {subtask["name"]: (subtask["verdict"], subtask["score"]) for subtask in result["subtasks"]}


def first_failure(result):
    return next(test for test in result["tests"] if test["verdict"] not in ("AC", "SKIP"))


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}
