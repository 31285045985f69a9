"""From a seed to the steps of a session."""

import os
import random
import re
from pathlib import Path
from typing import NamedTuple

from .forms import BODIES, FILES, GIT, NAMES_NONE, REAL, RUNS, SCRATCH, SWEEPS

WEIGHTS = {"write": 4, "real": 1, "edit": 1, "read": 1, "shell": 14, "sweep": 2, "turnEnd": 3, "resume": 0.3}
BETWEEN_COMMANDS = "\n\n"


class Step(NamedTuple):
    kind: str
    text: str = ""
    """A command or a path."""
    content: str = ""


def generate(seed: int) -> list[Step]:
    rng = random.Random(seed)
    steps: list[Step] = []
    made: list[str] = []
    for number in range(rng.randint(8, 20)):
        words = choose_words(rng, made, number)
        kind = "write" if number < 2 else rng.choices(list(WEIGHTS), list(WEIGHTS.values()))[0]
        if kind == "write":
            made.append(words["new"])
            body = rng.choice(BODIES[Path(words["new"]).suffix])
            steps.append(Step("write", words["new"], body.format(**words) + "\n"))
        elif kind == "real":
            imports = rng.choice(["", "", f"import {words['mod']}\n"])
            steps.append(Step("write", words["r"], f"total = sum  # MARK {number}\n{imports}"))
        elif kind in ("edit", "read"):
            steps.append(Step(kind, rng.choice([words["x"]] * 3 + [words["r"]]), f"MARK{number}"))
        elif kind == "sweep":
            steps.append(Step(kind, rng.choice(SWEEPS).format(**words)))
        elif kind == "shell":
            form = choose_commands(rng, made, words)
            blanket = [it for it in form.split(BETWEEN_COMMANDS) if NAMES_NONE.search(it) and "{d}" not in it]
            if blanket and any(it.kind in ("turnEnd", "resume") for it in steps):
                kind, form = "sweep", blanket[0]
            if re.search(r"(mv|rm) \{x", form) and rng.random() < 0.8:
                made = [path for path in made if path != words["x"]]
            if "{new}" in form:
                made.append(words["new"])
            steps.append(Step(kind, form.format(**words)))
        else:
            steps.append(Step(kind))
    return steps


def own_folders(made: list[str]) -> list[str]:
    return [path.split("/")[0] for path in made if path.startswith(("tmp/", "scratch/"))]


def choose_words(rng: random.Random, made: list[str], number: int) -> dict[str, str]:
    def pick(suffix: str = "") -> str:
        return rng.choice([it for it in made if it.endswith(suffix)] or [it for it in SCRATCH if it.endswith(suffix)])

    script = pick(".py")
    return {
        "n": str(number),
        "p": script,
        "q": pick(".py"),
        "s": pick(".sh"),
        "x": pick(),
        "y": pick(),
        "d": rng.choice(own_folders(made) or ["tmp"]),
        "new": rng.choice(SCRATCH),
        "r": rng.choice(REAL),
        "mod": script.removesuffix(".py").replace("/", "."),
        "base": os.path.basename(script),
        "dir": os.path.dirname(script) or ".",
    }


def choose_commands(rng: random.Random, made: list[str], words: dict[str, str]) -> str:
    """One form or two, of those whose files have been made."""
    lacking = []
    if words["s"] not in made:
        lacking += ["{s}"]
    if words["p"] not in made:
        lacking += ["{p}", "{mod}", "{base}"]
    if not own_folders(made):
        lacking += ["{d}"]
    groups = [[form for form in group if not any(word in form for word in lacking)] for group in (RUNS, FILES, GIT)]
    return BETWEEN_COMMANDS.join(rng.choice(rng.choices(groups, [4, 4, 2])[0]) for _ in range(rng.choice([1, 1, 2])))
