"""An installed grader, used outside the checkout by an ordinary user."""
import os
import re
import subprocess
import tempfile
from pathlib import Path

import pytest

from classes import zipped
from harness import GRADER, REPOSITORY, c_sum
from machines import NOBODY

BUILD = Path(GRADER).parents[1]
COMMANDS = ["listen", "add", "run", "stress", "spec", "verify", "merge", "generate", "submit", "status", "new",
            "list", "doctor", "clean", "harden", "growth", "statement"]


def output_of(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, timeout=300, **options).stdout


@pytest.fixture(scope="module")
def prefix():
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        output_of("cmake", "--install", BUILD, "--prefix", folder)
        yield Path(folder)


def test_a_new_problem_passes_run_stress_and_verify(prefix):
    home = prefix / "home"
    home.mkdir()
    user = NOBODY if os.geteuid() == 0 else {}
    if user:
        os.chown(home, user["user"], user["group"])

    def grader(*arguments):
        return output_of(
            "grader", *arguments, cwd=home, env={"HOME": home, "PATH": f"{prefix}/bin:/usr/bin:/bin"}, **user
        )

    assert re.fullmatch(r"grader \d+\.\d+\.\d+\n", grader("--version"))
    assert "a new config.json" in grader("new", "합")
    assert re.search(r"brute.cpp +AC +40 +TLE 0", grader("run"))
    assert "200 cases" in grader("stress", "--cases", "200")
    assert "0 errors, 0 warnings" in grader("verify", "--strict")
    solution = home / "solutions/합/solution.cpp"
    solution.write_text(solution.read_text().replace("LLONG_MIN", "0"))
    with pytest.raises(subprocess.CalledProcessError, match="status 1"):
        grader("stress", "--shrink-time", "0")
    assert all((prefix / "include/grader" / name).exists() for name in ["random.hpp", "validate.hpp"])


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example_and_the_manuals_have_every_flag(prefix, command):
    shown = output_of(GRADER, command, "--help")
    assert f"Example:\n  grader {command}" in shown
    manuals = [
        (prefix / "share/man/man1/grader.1").read_text().replace("\\-", "-"),
        "".join(page.read_text() for page in (REPOSITORY / "docs").glob("*.md")),
    ]
    for flag in set(re.findall(r"--[a-z-]+", shown)) - {"--help"}:
        assert all(flag in manual for manual in manuals), flag


def test_completion(prefix, ws):
    def complete(*words):
        return output_of(
            "bash",
            "-c",
            'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _grader; echo "${COMPREPLY[@]}"',
            prefix / "share/bash-completion/completions/grader",
            GRADER,
            *words,
            cwd=ws.root,
        ).strip()

    ws.problem(name="sum")
    ws.problem(name="$(touch made)")
    assert (complete("st"), complete("stress", "--sa"), complete("run", "-p", "s")) == (
        "stress status statement",
        "--save",
        "sum",
    )
    assert complete("run", "-p", "") == r"sum \$\(touch\ made\)" and not (ws.root / "made").exists()
    stand_ins = '_arguments() { print -l -- "$@" }; words=(grader stress --); CURRENT=3; f() { source $1 }; f $0'
    assert "*--save[Add the case" in output_of("zsh", "-fc", stand_ins, prefix / "share/zsh/site-functions/_grader")


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    output_of(REPOSITORY / "scripts/package", folder)
    return folder


def test_the_tarball_brings_its_libraries_and_works_in_any_folder(ws, packages, tmp_path):
    (tarball,) = packages.glob("*.tar.gz")
    home = tmp_path / "some where"
    home.mkdir()
    output_of("tar", "-xf", tarball, "-C", home, "--strip-components=1")
    loaded = re.findall(r"(\S+)\.so\S* => (/.*) \(", output_of("ldd", home / "bin/grader"))
    from_system = {name for name, path in loaded if not path.startswith(str(home))}
    assert "libc" in from_system and from_system <= {"libc", "libm", "libgcc_s", "libstdc++"}
    symbols = output_of("objdump", "-T", home / "bin/grader", *home.glob("lib*/grader/*.so*"))
    assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", symbols))) <= 35, "Ubuntu 22.04 has no later glibc"
    ws.problem()
    ws.write("p.zip", zipped({"1.in": "1 2\n", "1.out": "3\n"}))
    assert "as expected" in output_of(
        home / "bin/grader", "run", "-p", "p.zip", ws.write("a.c", c_sum()), cwd=ws.root, env=ws.environment()
    )


def test_the_deb_names_its_dependencies_and_works_once_unpacked(ws, packages, tmp_path):
    (package,) = packages.glob("*.deb")
    depends = output_of("dpkg-deb", "--field", package, "Depends")
    assert all(name in depends for name in ["g++", "libseccomp2", "libsqlite3", "libfmt"])
    output_of("dpkg-deb", "--extract", package, tmp_path / "root")
    ws.problem()
    assert "as expected" in output_of(
        tmp_path / "root/usr/bin/grader", "run", ws.write("a.c", c_sum()), cwd=ws.root, env=ws.environment()
    )
