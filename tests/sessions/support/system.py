"""What differs when the sessions are played on Windows, or under Wine."""

import os
import re

import pytest

WINDOWS = os.name == "nt"
UNDER_WINE = "UNDER_WINE" in os.environ

needs_windows = pytest.mark.skipif(not WINDOWS, reason="only Windows has this")


def require_unix(*_, **__):
    if WINDOWS:
        pytest.skip("it needs a Unix")


def variables(home, temp):
    """What a program needs of an environment on this system, besides PATH."""
    if not WINDOWS:
        return {"HOME": str(home), "TMPDIR": str(temp)}
    inherited = {name: os.environ[name] for name in ("PATHEXT", "SYSTEMROOT", "COMSPEC")}
    folders = {"HOME": home, "USERPROFILE": home, "TMPDIR": temp, "TEMP": temp, "TMP": temp}
    return inherited | {name: str(folder) for name, folder in folders.items()} | {"PYTHONUTF8": "1"}


def without_forks(command):
    """The commands of an `&&` list. Bash cannot fork under Wine, so each needs a shell of its own."""
    unquoted = re.sub(r"'[^'&]*'", "", command).replace(" && ", " ")
    if re.search(r"[|;&<>()`\n]|\b(cd|export|source|bash|sh|cat|ls|rm|mv|cp|mkdir|touch|ln|sed|grep)\b", unquoted):
        pytest.skip("it needs a Unix shell")
    return command.split(" && ")
