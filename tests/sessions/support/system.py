"""What differs when the sessions are played on Windows, or under Wine."""

import os
import re
import shlex
import shutil
from pathlib import Path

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


def programs_for(command, path):
    """What runs a shell command: one list of words for each program, to be started until one fails."""
    if not UNDER_WINE:
        # Left to itself, Windows would start WSL's.
        return [[shutil.which("bash"), "-c", command]]
    # Bash cannot fork there, so only a plain `&&` list of Windows programs can be run.
    unquoted = re.sub(r"'[^'&]*'|\"[^\"&$`]*\"", "", command).replace(" && ", " ")
    if re.search(r"[|;&<>()`$*?\\\n]", unquoted):
        pytest.skip("it needs a Unix shell")
    programs = [[shutil.which(name, path=path), *words] for name, *words in map(shlex.split, command.split(" && "))]
    if any(not program or Path(program).parent == Path(shutil.which("bash")).parent for program, *_ in programs):
        pytest.skip("it needs a Unix tool")
    return programs
