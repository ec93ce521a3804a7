"""Settings that are found without being asked for run nothing if someone else could have written them."""
import json
import os

import pytest

from harness import c_sum

OTHER = 65534
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")


@pytest.fixture
def shared(ws):
    """A workspace whose validator leaves a mark, with a folder to stand in."""
    ws.problem(validator=ws.write("v.py", f"open({str(ws.root / 'ran')!r}, 'w')"))
    ws.write("mine/a.c", c_sum())
    return ws


def run_below(ws, **options):
    return ws.grader("run", "a.c", "--fresh", cwd="mine", **options)


def trust(ws, *folders):
    ws.write("../settings/grader/config.json", json.dumps({"trusted_folders": folders}))


def link_to_open_folder(config):
    (config.parent / "open").mkdir()
    (config.parent / "open").chmod(0o777)
    config.rename(config.parent / "open/real.json")
    config.symlink_to("open/real.json")


def link_of_another(config):
    config.rename(config.with_name("real.json"))
    config.symlink_to("real.json")
    os.lchown(config, OTHER, OTHER)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda config: config.chmod(0o666),
        lambda config: config.parent.chmod(0o777),
        link_to_open_folder,
        pytest.param(lambda config: os.chown(config, OTHER, OTHER), marks=as_root),
        pytest.param(lambda config: os.chown(config.parent, OTHER, OTHER), marks=as_root),
        pytest.param(link_of_another, marks=as_root),
    ],
)
def test_a_parents_config_is_refused_until_the_printed_setting_trusts_it(shared, spoil):
    spoil(shared.root / "config.json")
    refused = run_below(shared)
    assert refused.status == 2 and str(shared.root / "config.json") in refused.err
    assert shared.grader("new", "q", cwd="mine").status == 2
    assert not (shared.root / "ran").exists()
    shared.write("../settings/grader/config.json", refused.err.splitlines()[-1])
    assert run_below(shared).status == 0 and (shared.root / "ran").exists()


@pytest.mark.parametrize(
    "entry, status",
    [("*", 0), ("~/*", 0), ("~/workspace/", 0), ("~/link", 0), ("~/", 2), ("~/work", 2), ("~/workspace/*", 2)],
)
def test_which_entries_trust_a_folder(shared, entry, status):
    (shared.root / "config.json").chmod(0o666)
    (shared.root.parent / "link").symlink_to(shared.root)
    trust(shared, entry)
    env = {"HOME": str(shared.root.parent), "PATH": "/usr/bin:/bin"}
    assert run_below(shared, env=env).status == status


def test_ones_own_config_counts_in_a_groups_folder_and_in_a_sticky_one(shared):
    (shared.root / "config.json").chmod(0o664)
    for mode in [0o775, 0o1777]:
        shared.root.chmod(mode)
        assert run_below(shared).status == 0


def test_another_programs_config_is_still_passed_over(ws):
    ws.write("config.json", '{"theme": "dark"}')
    (ws.root / "config.json").chmod(0o666)
    for name, text in {"a.c": c_sum(), "test/1.in": "1 2\n", "test/1.out": "3\n"}.items():
        ws.write(f"mine/{name}", text)
    assert run_below(ws).status == 0


@as_root
def test_sudo_acts_for_its_caller(shared):
    os.chown(shared.root / "config.json", OTHER, OTHER)
    assert run_below(shared, env={"SUDO_UID": "1"}).status == 2
    assert run_below(shared, env={"SUDO_UID": str(OTHER)}).status == 0


@as_root
def test_in_the_current_folder_only_a_planted_config_is_refused(shared):
    os.chown(shared.root / "config.json", OTHER, OTHER)
    assert shared.grader("run", "mine/a.c").status == 0
    shared.root.chmod(0o1777)
    assert shared.grader("run", "mine/a.c").status == 2


@as_root
def test_personal_settings_planted_in_a_shared_home_are_refused(shared):
    trust(shared, "*")
    os.chown(shared.root.parent / "settings/grader/config.json", OTHER, OTHER)
    (shared.root.parent / "settings").chmod(0o1777)
    refused = run_below(shared)
    assert refused.status == 2 and "settings/grader/config.json" in refused.err
