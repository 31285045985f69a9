import functools
import os
import tempfile
from pathlib import Path

import pytest

pytest.register_assert_rewrite("support")

from support.agents import Claude, Served  # noqa: E402
from support.lab import Lab  # noqa: E402
from support.system import WINDOWS, require_unix  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--sessions", type=int, default=30, help="how many random sessions to play")
    parser.addoption("--seed", type=int, default=1, help="the first random session's seed; the next has the next")


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        first = metafunc.config.getoption("seed")
        metafunc.parametrize("seed", range(first, first + metafunc.config.getoption("sessions")))


@pytest.fixture(autouse=WINDOWS)
def skip_at_what_needs_unix(monkeypatch):
    """On Windows a test ends, skipped, where it first makes a link or a pipe, or sets a mode."""
    for owner, name in [(os, "symlink"), (os, "mkfifo"), (Path, "chmod")]:
        monkeypatch.setattr(owner, name, require_unix, raising=False)


@pytest.fixture(autouse=WINDOWS)
def write_line_ends_as_given(monkeypatch):
    monkeypatch.setattr(Path, "write_text", functools.partialmethod(Path.write_text, newline=""))


@pytest.fixture
def root():
    """An empty folder. Its path is short and holds no test's name, as paths show in what is measured and searched."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


@pytest.fixture
def lab(root):
    return Lab(root)


@pytest.fixture(params=[Claude, Served], ids=["in place", "redirected"])
def host(request):
    """Plays a test once in each placement."""
    return request.param
