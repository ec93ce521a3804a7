"""The scripts that build and check the project."""
import shutil
import subprocess

import pytest

from harness import REPOSITORY


def ensure(tmp_path, *entries, with_apt):
    for name in ["env", "bash"]:
        (tmp_path / name).symlink_to(shutil.which(name))
    stand_ins = {"apt-get": f'echo "$@" >> {tmp_path}/calls', "sudo": 'exec "$@"'} if with_apt else {}
    for name, body in stand_ins.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    return subprocess.run(
        ["bash", "-c", 'source scripts/packages.sh; ensure_packages "$@"', "-", *entries],
        cwd=REPOSITORY,
        env={"PATH": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=60,
    )


def test_only_what_is_missing_is_installed_and_named(tmp_path):
    finished = ensure(tmp_path, "shell:bash", "absent:no-such-command", with_apt=True)
    assert (finished.returncode, finished.stdout, finished.stderr) == (0, "", "Installing: absent\n")
    assert (tmp_path / "calls").read_text().endswith("install -y --no-install-recommends absent\n")


def test_without_apt_what_is_missing_is_named(tmp_path):
    finished = ensure(tmp_path, "shell:bash", "absent:no-such-command", with_apt=False)
    assert finished.returncode == 3 and "Missing (by their Debian names): absent\n" in finished.stderr


@pytest.mark.parametrize(
    "source, complaint",
    [
        ("#include <vector>\nauto f = std::sort;", "a.cpp:2: std::sort needs <algorithm>"),
        ("auto n = 1'000 + INT64_MAX + 1'000;", "INT64_MAX needs <cstdint>"),
        ("std::unheard_of x;", "not in the table"),
        ('#include "base/units.hpp"\nstd::int64_t n; // std::sort\nauto s = "std::map";', ""),
    ],
)
def test_a_missing_include_is_found(tmp_path, source, complaint):
    (tmp_path / "a.cpp").write_text(source)
    command = [REPOSITORY / "scripts/check_includes.py", tmp_path / "a.cpp"]
    finished = subprocess.run(command, capture_output=True, text=True)
    assert finished.returncode == bool(complaint) and complaint in finished.stderr


def test_the_caches_version_follows_the_judging_sources(tmp_path):
    shutil.copytree(REPOSITORY / "grader", tmp_path / "grader")

    def version_after_editing(name):
        with open(tmp_path / "grader" / name, "a") as source:
            source.write("\n")
        script = REPOSITORY / "cmake/SourceDigest.cmake"
        subprocess.run(["cmake", f"-DROOT={tmp_path}", f"-DOUTPUT={tmp_path}/digest", "-P", script], check=True)
        return (tmp_path / "digest").read_text()

    judging = ["judge/tasks/batch.cpp", "sandbox/launcher/watcher.cpp", "model/rules.hpp", "build/compiler.cpp"]
    versions = [version_after_editing(name) for name in judging]
    assert len(set(versions)) == len(judging) and version_after_editing("report/screen.cpp") == versions[-1]
