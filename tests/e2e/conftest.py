import os

import pytest

from harness import Workspace


@pytest.fixture(scope="session", autouse=True)
def no_personal_settings(tmp_path_factory):
    """Also for the tests that start the grader without a Workspace."""
    os.environ["XDG_CONFIG_HOME"] = str(tmp_path_factory.mktemp("settings"))


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    """Under ctest, all files of tests have the same one."""
    return os.environ.get("GRADER_TEST_CACHE") or tmp_path_factory.mktemp("cache")


@pytest.fixture
def ws(tmp_path, shared_cache):
    """An empty workspace. Its cache is shared with other tests, which saves compiling."""
    return Workspace(tmp_path / "workspace", shared_cache)


@pytest.fixture
def cold(tmp_path):
    """An empty workspace with an empty cache of its own."""
    return Workspace(tmp_path / "workspace", tmp_path / "cache")


def pytest_make_parametrize_id(val):
    """Whole programs make unreadable test names."""
    return "..." + ascii(val[-30:]) if isinstance(val, (str, bytes)) and len(val) > 40 else None
