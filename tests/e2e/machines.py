"""Other users, poorer kernels and a view of the process table, for tests that need more than a workspace."""
import contextlib
import errno
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from harness import GRADER, Finished, Workspace, c_program

NOBODY = {"user": 65534, "group": 65534, "extra_groups": []}


def compile_c(source, output, *flags):
    """Builds a program without the grader."""
    subprocess.run(["gcc", "-w", "-x", "c", "-", "-pthread", *flags, "-o", output], input=source.encode(), check=True)
    return str(output)


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def path_with(folder):
    return {"PATH": f"{folder}:{os.environ['PATH']}"}


class UnprivilegedWorkspace(Workspace):
    """Belongs to `nobody`, who runs a copy of the grader: the build folder may be closed to other users."""

    def __init__(self, home, name):
        super().__init__(home / name / "workspace", home / "cache")
        self.home = home
        if not (home / "bin").exists():
            (home / "bin").mkdir()
            shutil.copy(GRADER, home / "bin")
            for part in ["libexec", "share"]:
                shutil.copytree(Path(GRADER).parents[1] / part, home / part)

    def hand_over(self):
        for path in [self.home, self.root.parent, *self.root.parent.rglob("*")]:
            os.chown(path, NOBODY["user"], NOBODY["group"], follow_symlinks=False)

    def grader(self, *arguments, env=None, prefix=()):
        self.hand_over()
        return Finished(
            subprocess.run(
                [*prefix, self.home / "bin/grader", *map(str, arguments)],
                cwd=self.root,
                env=self.environment(env),
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=300,
                **NOBODY,
            )
        )


REFUSER = c_program(
    """
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, CALL, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args)),
        BPF_JUMP(BPF_JMP | BPF_K | (FIRST < 0 ? BPF_JGE : BPF_JEQ), FIRST < 0 ? 0 : FIRST, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ERROR),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    struct sock_fprog program = {6, code};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &program)) return 99;
    execv(argv[1], argv + 1);
    return 99;""",
    "".join(
        f"#include <{name}.h>\n" for name in ["stddef", "linux/filter", "linux/seccomp", "sys/prctl", "sys/syscall"]
    ),
)


def kernel_refusing(folder, call, error=errno.ENOSYS, first_argument=-1):
    """A command prefix under which one system call fails, for every process below it."""
    settings = f"#define CALL SYS_{call}\n#define ERROR {error}\n#define FIRST {first_argument}\n"
    return [compile_c(settings + REFUSER, folder / f"without-{call}")]


LISTENER = c_program(
    """
    struct sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    struct sock_fprog program = {1, &allow};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    int status, held = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &program);
    if (held >= 0 && fork() == 0) _exit(execv(argv[1], argv + 1));
    return wait(&status) > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : 99;""",
    "".join(
        f"#include <{name}.h>\n" for name in ["linux/filter", "linux/seccomp", "sys/prctl", "sys/syscall", "sys/wait"]
    ),
)


def under_listener(folder):
    """A command prefix that holds the one seccomp listener which a process may have above it, as WSL2 does."""
    return [compile_c(LISTENER, folder / "listener")]


def allows_namespaces(**identity):
    command = ["unshare", "--mount", *(["--map-root-user"] if identity or os.geteuid() != 0 else []), "true"]
    return subprocess.run(command, capture_output=True, **identity).returncode == 0


OLD_LANDLOCK = """
#define _GNU_SOURCE
#include <dlfcn.h>
#include <sys/syscall.h>
long syscall(long number, long a, long b, long c, long d, long e, long f) {
    if (number == SYS_landlock_create_ruleset && (int)c == 1) return ABI;
    return ((long (*)(long, ...))dlsym(RTLD_NEXT, "syscall"))(number, a, b, c, d, e, f);
}"""


def old_landlock(folder, abi):
    """Variables under which the grader is told an older version, and so asks the kernel for no more than that."""
    library = compile_c(OLD_LANDLOCK, folder / "old-landlock.so", "-shared", "-fPIC", f"-DABI={abi}")
    return {"LD_PRELOAD": library, "ASAN_OPTIONS": "verify_asan_link_order=0"}


MARKS = {}  # by cache; an annex is remembered, since a process could outlive it


def processes_of(workspace):
    """Maps ids to names. The grader and all that it starts have the cache, or its annex, in their environment."""
    found = {}
    marks = MARKS.setdefault(workspace.cache, {workspace.cache})
    with contextlib.suppress(OSError):
        marks.update(link.readlink() for link in workspace.cache.glob("scratch/*/annex"))
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            environment = (entry / "environ").read_bytes()
            if any(os.fsencode(mark) in environment for mark in marks):
                found[int(entry.name)] = (entry / "comm").read_text().strip()
        except OSError:
            pass
    return found


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            pytest.fail(f"still not so after {seconds} s")
        time.sleep(0.01)


def scratch_folders(workspace):
    return list(workspace.cache.glob("scratch/*"))


def cache_entries(workspace, kind="*"):
    return sorted(workspace.cache.glob(f"entries-*/*/*.{kind}"))
