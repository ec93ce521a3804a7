"""What solutions and compilers are denied, and what happens where the kernel cannot deny it."""
import errno
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from harness import GRADER, Workspace, c_program, c_sum, first_failure, verdicts
from machines import (
    NOBODY,
    UnprivilegedWorkspace,
    allows_namespaces,
    compile_c,
    kernel_refusing,
    old_landlock,
    path_with,
    processes_of,
    script,
    under_listener,
    wait_until,
)
from probe import PROBE

ON_FILES = [
    "read",
    "read-through-proc",
    "read-through-symlink",
    "list",
    "link",
    "append",
    "truncate",
    "truncate-by-opening",
    "create",
    "mkdir",
    "chmod",
    "chown",
    "touch",
    "move",
    "delete",
]
ON_PROCESSES = ["kill", "tgkill", "sigqueue", "sigio", "pidfd", "prlimit", "renice", "environ"]
PR_SET_SECCOMP = 22


@pytest.fixture(scope="module")
def public():
    """Holds the probe, built without the grader. Other users cannot enter pytest's own folders."""
    with tempfile.TemporaryDirectory(prefix="grader-") as folder:
        os.chmod(folder, 0o755)
        compile_c(PROBE, Path(folder) / "probe")
        yield Path(folder)


@pytest.fixture(params=["root", "user"])
def anyone(request, public):
    """A workspace of root, then one of an ordinary user."""
    is_root = os.geteuid() == 0
    if request.param == "root" and not is_root:
        pytest.skip("not run as root")
    home = public / request.param
    home.mkdir(exist_ok=True)
    place = Path(tempfile.mkdtemp(dir=home))
    if request.param == "user" and is_root:
        return UnprivilegedWorkspace(home, place.name)
    return Workspace(place / "workspace", home / "cache")


def identity(workspace):
    return NOBODY if isinstance(workspace, UnprivilegedWorkspace) else {}


def confined(workspace, attempts, *flags, **options):
    """The actions among {action: target} that work in the sandbox."""
    workspace.problem({action: (f"{action} {target}\n", "denied\n") for action, target in attempts.items()})
    result = workspace.judge(PROBE, "--all", *flags, **options)
    worked = {test["name"] for test in result["tests"] if 'found "worked"' in test["message"]}
    assert {name for name, verdict in verdicts(result).items() if verdict != "AC"} == worked, result
    return worked


def unconfined(workspace, public, attempts):
    """The actions that work for the same user without the grader."""

    def works(action, target):
        workspace.write("input", f"{action} {target}\n")
        if identity(workspace):
            workspace.hand_over()
        with open(workspace.root / "input") as given:
            return (
                subprocess.run(
                    [public / "probe"],
                    stdin=given,
                    stdout=subprocess.PIPE,
                    cwd=workspace.root,
                    timeout=60,
                    **identity(workspace),
                ).stdout
                == b"worked\n"
            )

    return {action for action, target in attempts.items() if works(action, target)}


def assert_only_the_sandbox_denies(workspace, public, attempts):
    assert confined(workspace, attempts) == set()
    assert unconfined(workspace, public, attempts) == set(attempts)


def test_the_users_files_are_out_of_reach(anyone, public):
    files = {action: anyone.root.parent / f"private-{action}" for action in ON_FILES}
    for file in files.values():
        file.write_text("secret")

    def state():
        return {
            file: (file.read_text(), file.stat().st_mode, file.stat().st_mtime_ns)
            for file in anyone.root.parent.glob("private-*")
        }

    before = state()
    assert confined(anyone, files) == set()
    assert state() == before
    assert unconfined(anyone, public, files) == set(ON_FILES)


@pytest.mark.parametrize("target", ["testdata/p/read.out", "config.json", "solution.c", "../../cache/grader.lock"])
def test_answers_and_the_cache_are_out_of_reach(anyone, public, target):
    assert_only_the_sandbox_denies(anyone, public, dict.fromkeys(["read", "list"], (anyone.root / target).resolve()))


def test_answers_stay_hidden_inside_a_folder_that_the_language_may_read(ws):
    library = ws.root.parent / "library"
    library.write_text("public")
    ws.config["languages"] = {"c": {"read_paths": [str(ws.root.parent)]}}
    assert confined(ws, {"read": library, "read-through-proc": ws.root / "testdata/p/read.out"}) == {"read"}


def skip_without_namespaces(workspace):
    if not allows_namespaces(**identity(workspace)):
        pytest.skip("this machine allows no mount namespace")


def looking_for(paths):
    """A solution that is wrong if any of the paths exists for it or for its compiler."""
    source = "#include <sys/stat.h>\n"
    source += "".join(f'#if __has_include("{path}")\n#error\n#endif\n' for path in paths)
    return c_sum("a + b" + "".join(f' + !lstat("{path}", &s)' for path in paths), "struct stat s;", prelude=source)


def test_no_answer_exists_for_a_program_wherever_it_lies(anyone):
    skip_without_namespaces(anyone)
    anyone.problem()
    outside = anyone.root.parent
    answer = anyone.root / "testdata/p/1.out"
    answer.rename(outside / "moved")
    answer.symlink_to(outside / "moved")
    shutil.copy(answer, outside / "backup")
    paths = [answer, answer.with_name("2.out"), outside / "moved", outside / "backup", anyone.cache / "grader.lock"]
    assert anyone.judge(looking_for(paths))["verdict"] == "AC"
    anyone.config["languages"] = {"c": {"read_paths": [str(outside)]}}
    anyone.save_config()
    assert anyone.judge(looking_for(paths[:3]))["verdict"] == "AC"
    assert anyone.judge(looking_for([outside / "backup"]))["verdict"] == "CE"


def test_tests_among_the_systems_files_are_covered(ws):
    if os.geteuid() != 0:
        pytest.skip("not run as root")
    skip_without_namespaces(ws)
    ws.problem({"1": ("1 2\n", "3\n")})
    (ws.root / "testdata/p/1.out").rename(ws.root.parent / "key")
    (ws.root / "testdata/p/1.out").symlink_to("/usr/local/src/key")
    seen = '(!stat("/usr/local/src/key", &s) && s.st_size) + !access("/usr/local/src/workspace/a.c", 0)'
    ws.write("a.c", c_sum("a + b + " + seen, "struct stat s;", prelude="#include <sys/stat.h>"))
    move = f'mount --bind "{ws.root.parent}" /usr/local/src && cd /usr/local/src/workspace && exec "$@"'
    assert ws.run("a.c", prefix=["unshare", "--mount", "sh", "-c", move, "-"]).result["verdict"] == "AC"


def test_an_interpreter_behind_links_in_the_workspace_works(anyone):
    subprocess.run(["/usr/bin/python3", "-m", "venv", "--without-pip", anyone.root / "tools/one"], check=True)
    (anyone.root / "current").symlink_to("tools/one")
    (packages,) = anyone.root.glob("tools/one/lib/*/site-packages")
    (packages / "adder.py").write_text("def add(a, b): return a + b")
    anyone.problem()
    source = "import adder\nprint(adder.add(*map(int, input().split())))"
    assert anyone.judge(source, name="a.py", env=path_with(anyone.root / "current/bin"))["verdict"] == "AC"


def test_the_machines_own_mounts_never_change(ws):
    if os.geteuid() != 0:
        pytest.skip("not run as root")
    skip_without_namespaces(ws)
    ws.problem()
    mounts = '"$(cat /proc/self/mountinfo)"'
    compare = f'mount --make-rshared / && old={mounts} && "$@" && [ "$old" = {mounts} ]'
    assert ws.run(ws.write("a.c", c_sum()), prefix=["unshare", "--mount", "sh", "-c", compare, "-"]).status == 0


TELLS_PATHS = """
import os, sys
told = [__file__, *sys.argv, *sys.path, *os.environ.values(), os.getcwd()]
for process in ["self", os.getppid(), os.getppid() - 1]:
    for entry in "exe cwd fd/0 fd/1 fd/2 maps cmdline environ mountinfo".split():
        for look in [os.readlink, lambda path: open(path).read()][:1 if "fd" in entry else 2]:
            try:
                told.append(look(f"/proc/{process}/{entry}"))
            except (OSError, ValueError):
                pass
beside = [os.path.exists(f"../{number}") for number in range(99)]
print(sum(map(int, input().split())) + any(WORD in text for text in told) + any(beside))
"""


def test_without_a_namespace_no_path_leads_to_the_workspace_or_the_cache(cold, tmp_path):
    kernel = kernel_refusing(tmp_path, "unshare", errno.EPERM)
    cold.problem({"small": ("1 2\n", "3\n"), "large": ("1 2\n" + "0\n" * 99999, "3\n")})
    source = TELLS_PATHS.replace("WORD", repr(tmp_path.name))
    assert cold.judge(source, name="a.py", prefix=kernel)["verdict"] == "AC"
    assert "paths withheld" in cold.grader("doctor", env={"PATH": "/none"}, prefix=kernel).out
    if os.geteuid() == 0 and allows_namespaces():
        as_volume = ["unshare", "--mount", "sh", "-c", 'mount --bind "$PWD" "$PWD" && exec "$@"', "-"]
        assert cold.judge(source, name="a.py", prefix=as_volume + kernel)["verdict"] == "AC"


def test_working_folders_outside_the_cache_do_not_outlive_the_next_run(cold, tmp_path):
    kernel = kernel_refusing(tmp_path, "unshare", errno.EPERM)
    cold.problem(time_limit_ms=20000)
    command = [*kernel, GRADER, "run", cold.write("a.c", c_program("sleep(20);"))]
    with subprocess.Popen(command, cwd=cold.root, env=cold.environment()) as killed:
        wait_until(lambda: list(cold.cache.glob("scratch/*/annex/builds/*/out/program")))
        (annex,) = [link.resolve() for link in cold.cache.glob("scratch/*/annex")]
        killed.kill()
    assert annex.exists() and cold.cache not in annex.parents
    assert cold.judge(c_sum(), prefix=kernel)["verdict"] == "AC"
    assert not annex.exists()


def test_no_sockets(anyone, public):
    path = anyone.root / "listener"
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(
        type=socket.SOCK_DGRAM
    ) as udp, socket.create_server(str(path), family=socket.AF_UNIX):
        udp.bind(("127.0.0.1", 0))
        assert_only_the_sandbox_denies(
            anyone, public, {"tcp": tcp.getsockname()[1], "udp": udp.getsockname()[1], "unix": path}
        )


def test_other_processes_are_out_of_reach(anyone, public):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, **identity(anyone)) as bystander:
        assert_only_the_sandbox_denies(anyone, public, dict.fromkeys(ON_PROCESSES, bystander.pid))


def test_no_children_and_nothing_held_outside_the_address_space(anyone, public):
    assert_only_the_sandbox_denies(
        anyone,
        public,
        dict.fromkeys(
            [
                "fork",
                "spawn",
                "memfd",
                "shared-memory",
                "sysv-memory",
                "large-pipe",
                "large-socket",
                "many-sockets",
                "datagram-pair",
                "nameless-file",
                "preallocate",
            ],
            "-",
        ),
    )


@pytest.mark.parametrize("padding", [0, 100000])
def test_the_input_cannot_be_changed(anyone, public, padding):
    assert_only_the_sandbox_denies(anyone, public, {"change-input": "-\n" + "x" * padding})


def test_what_ordinary_programs_do_is_allowed(anyone):
    ordinary = dict.fromkeys(["own-file", "own-signal", "thread", "random"], "-")
    assert confined(anyone, ordinary) == set(ordinary)


def test_the_environment_is_clean(ws):
    assert confined(ws, {"getenv": "MY_TOKEN"}, env={"MY_TOKEN": "secret"}) == set()
    assert confined(ws, {"getenv": "ONLINE_JUDGE"}) == {"getenv"}


def test_every_run_starts_with_an_empty_folder_and_three_descriptors(anyone):
    anyone.problem()
    source = c_sum(
        "a + b + extra",
        prelude="#include <dirent.h>\n#include <fcntl.h>\n#include <sys/stat.h>",
        before="""
        int extra = -2;
        for (int fd = 3; fd < 256; ++fd) extra += fcntl(fd, F_GETFD) >= 0;
        for (DIR* here = opendir("."); readdir(here);) ++extra;
        creat("left", 0); mkdir("behind", 0700); creat("behind/too", 0);""",
    )
    assert anyone.judge(source, "--jobs", 1)["verdict"] == "AC"


@pytest.mark.parametrize(
    "line",
    [
        '#include "{answer}"',
        '#include "testdata/p/1.out"',
        '#include "disguised.h"',
        '#define NAME "{answer}"\n#include NAME',
        '0; asm(".pushsection .data; .incbin \\"{answer}\\"; .popsection")',
    ],
)
def test_a_source_cannot_read_an_answer_while_compiling(anyone, line):
    anyone.problem({"1": ("\n", "31337\n")})
    answer = anyone.root / "testdata/p/1.out"
    (anyone.root / "disguised.h").symlink_to(answer)
    result = anyone.judge(c_program(f'int answer =\n{line.format(answer=answer)}\n; printf("%d", answer);'))
    assert result["verdict"] == "CE" and "31337" not in result["message"]
    subprocess.run(["gcc", "-c", "solution.c", "-o", "control.o"], cwd=anyone.root, check=True)


def test_a_compiler_is_confined_like_a_solution(ws, public):
    private = ws.root.parent / "private"
    private.write_text("secret")
    mode = private.stat().st_mode
    probe = ws.root.parent / "tools/bin/probe"
    probe.parent.mkdir(parents=True)
    shutil.copy(public / "probe", probe)
    script(probe.parent / "compiler", 'while read -r line; do echo "$line" | probe; done < "$1"; exit 1')
    ws.config["languages"] = {"probed": {"extensions": ["txt"], "compile": ["compiler", "{source}"], "run": ["true"]}}
    ws.problem()
    with socket.create_server(("127.0.0.1", 0)) as tcp, subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        denied = [f"{action} {private}" for action in ["read", "append", "truncate", "link", "delete"]]
        denied += [f"tcp {tcp.getsockname()[1]}", f"kill {bystander.pid}"]
        result = ws.judge("\n".join([*denied, "fork -", f"chmod {private}"]), name="a.txt", env=path_with(probe.parent))
    assert result["message"].split()[:-1] == ["denied"] * len(denied) + ["worked"]
    assert private.stat().st_mode == mode


@pytest.mark.parametrize("role", ["generator", "validator"])
def test_the_setters_programs_may_start_processes_but_leave_none(cold, role):
    forking = c_program(
        'if (system("true") != 0) return 1; puts("1 2"); fflush(stdout);'
        "if (fork() == 0) { setsid(); if (fork() == 0) sleep(60); _exit(0); } usleep(50000);"
    )
    programs = {"generator": c_program('puts("1 2");'), "validator": c_program(""), role: forking}
    cold.problem(
        {},
        reference=cold.write("a.c", c_sum()),
        validator=cold.write("v.c", programs["validator"]),
        generate=[{"name": "g", "generator": cold.write("g.c", programs["generator"])}],
    )
    assert cold.run("a.c").status == 0
    assert processes_of(cold) == {}


@pytest.mark.parametrize(
    "call, first_argument, gap, unguarded",
    [
        ("landlock_create_ruleset", -1, "Landlock is unavailable", "read"),
        ("prctl", PR_SET_SECCOMP, "seccomp is unavailable", "fork"),
    ],
)
def test_a_poorer_kernel_works_and_says_so_once(ws, tmp_path, call, first_argument, gap, unguarded):
    kernel = kernel_refusing(tmp_path, call, first_argument=first_argument)
    assert confined(ws, {"read": "/etc/passwd", "fork": "-"}, prefix=kernel) == {unguarded}
    finished = ws.run("solution.c", prefix=kernel)
    assert finished.err.count(gap) == 1 and gap in finished.json["isolation"]["not_enforced"][0]
    refused = ws.grader("run", "solution.c", "--require-sandbox", prefix=kernel)
    assert refused.status == 3 and gap in refused.err
    assert ws.run("solution.c", "--require-sandbox").json["isolation"]["not_enforced"] == []


@pytest.mark.parametrize("call, first_argument", [("landlock_create_ruleset", -1), ("prctl", PR_SET_SECCOMP)])
def test_other_peoples_programs_run_confined_or_not_at_all(ws, tmp_path, call, first_argument):
    kernel = kernel_refusing(tmp_path, call, first_argument=first_argument)
    ws.problem()
    ws.write("class/ann/p.c", c_sum())
    ws.write("a.c", c_sum())
    ws.write("package/problem.yaml", "name: Sum\n")
    ws.write("package/data/secret/1.in", "1 2\n")
    ws.write("package/data/secret/1.ans", "3\n")
    ws.write("package/submissions/accepted/a.c", c_sum())
    ws.write("downloaded/1.in", "1 2\n")
    ws.write("downloaded/1.out", "3\n")
    ws.write("downloaded/check.c", c_program(""))
    ws.write("downloaded/grader.json", '{"checker": "check.c"}')
    runs = [["run", "--submissions", "class"], *(["run", "a.c", "-p", name] for name in ["package", "downloaded"])]
    for command in [*runs, ["verify", "-p", "package"], ["exec", "a.c", "-p", "package"]]:
        refused = ws.grader(*command, prefix=kernel)
        assert refused.status == 3 and "--allow-unconfined" in refused.err, refused
    for command in runs:
        assert ws.grader(*command, "--allow-unconfined", prefix=kernel).status == 0


def test_below_another_listener_programs_work_and_the_grader_says_what_differs(ws, tmp_path):
    listener = under_listener(tmp_path)
    ws.problem()
    through_file = 'FILE* f = tmpfile(); fprintf(f, "%ld", a); rewind(f); a = 0; fscanf(f, "%ld", &a);'
    ws.write("class/ann/p.c", c_sum(before=through_file))
    finished = ws.run("--submissions", "class", "--require-sandbox", prefix=listener)
    assert finished.result["verdict"] == "AC" and finished.err.count("notification") == 1
    flags = ["--spec", "a:0..99 b:0..99", "--reference", ws.write("r.c", c_sum()), "--cases", 20]
    assert ws.grader("stress", "class/ann/p.c", *flags, prefix=listener).status == 0
    assert "notification" not in ws.run("r.c").err


@pytest.mark.parametrize("abi", [1, 2])
def test_an_old_landlock_denies_as_much(cold, tmp_path, abi):
    private = tmp_path / "private"
    private.write_text("secret")
    env = old_landlock(tmp_path, abi)
    assert confined(cold, {**dict.fromkeys(ON_FILES, private), "own-file": "-"}, env=env) == {"own-file"}
    assert cold.run("solution.c", env=env).json["isolation"]["landlock"] == abi
    assert private.read_text() == "secret"


@pytest.mark.parametrize(
    "call, words",
    [
        ("landlock_add_rule", "Landlock"),
        ("landlock_restrict_self", "Landlock"),
        ("seccomp", "seccomp"),
        ("capget", "privileges"),
        ("setpgid", "process group"),
    ],
)
def test_a_failed_step_of_confinement_runs_nothing(ws, tmp_path, call, words):
    mark = tmp_path / "it-ran"
    ws.problem()
    assert first_failure(ws.judge(c_program(f'return !fopen("{mark}", "w");')))["verdict"] == "RE"
    finished = ws.grader("run", "solution.c", prefix=kernel_refusing(tmp_path, call, errno.EPERM))
    assert finished.status == 3 and words in finished.err and not mark.exists()


def test_doctor_shows_what_is_enforced_and_which_languages_work(ws, tmp_path):
    tools = tmp_path / "bin"
    tools.mkdir()
    (tools / "gcc").symlink_to(shutil.which("gcc"))
    script(tools / "node", "echo damaged >&2; exit 1")
    finished = ws.grader("doctor", env={"PATH": str(tools)})
    rows = {line.split()[0]: line for line in finished.out.splitlines() if line}
    assert finished.status == 0 and "NOT enforced" not in finished.out
    assert "works" in rows["c"] and "apt install rustc" in rows["rust"] and "damaged" in rows["javascript"]
    poorer = ws.grader("doctor", env={"PATH": str(tools)}, prefix=kernel_refusing(tmp_path, "landlock_create_ruleset"))
    assert poorer.out.count("NOT enforced") == 1 + (not allows_namespaces())
