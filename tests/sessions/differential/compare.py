"""Finding where two plays of a session differ, and the fewest steps that show it."""

from collections.abc import Iterator
from typing import NamedTuple

from .forms import IS_SCRATCH
from .generate import BETWEEN_COMMANDS, Step
from .play import Ground, Play


class Difference(NamedTuple):
    steps: list[Step]
    what: str
    without: object
    with_vault: object

    def __str__(self) -> str:
        lines = [f"    {step.kind:7} {step.text!r} {step.content!r}".removesuffix(" ''") for step in self.steps]
        return "\n".join(
            [self.what, *lines, f"  without: {self.without!r:.600}", f"  with:    {self.with_vault!r:.600}"]
        )


def first_difference(ground: Ground, steps: list[Step], placement: str) -> Difference | None:
    """Every step must give the same result. In the end Git and the real files must be the same, and each scratch file
    must be in the workspace or be the vault's latest revision."""
    ours = Play(ground, placement).run(steps)
    plain = Play(ground, None, ours.seen).run(steps)
    for index, (wanted, found) in enumerate(zip(plain.results, ours.results, strict=True)):
        if wanted != found:
            return Difference(steps[: index + 1], "the last step's result differs", wanted, found)
    for path in sorted(plain.files | ours.files):
        wanted, found = plain.files.get(path), ours.files.get(path)
        is_archived = found is None and IS_SCRATCH.search(path) and ours.vault.get(path) == wanted[0]
        if wanted != found and not is_archived:
            return Difference(steps, f"{path} differs", wanted, found or ("in the vault", ours.vault.get(path)))
    return Difference(steps, "Git's state differs", plain.git, ours.git) if plain.git != ours.git else None


def shrink(ground: Ground, found: Difference, placement: str) -> Difference:
    while True:
        differences = (first_difference(ground, steps, placement) for steps in smaller(found.steps) if steps)
        if not (again := next(filter(None, differences), None)):
            return found
        found = again


def smaller(steps: list[Step]) -> Iterator[list[Step]]:
    for size in (4, 1):
        for at in range(0, len(steps), size):
            yield steps[:at] + steps[at + size :]
    for at, step in enumerate(steps):
        if step.kind == "shell" and BETWEEN_COMMANDS in step.text:
            for half in step.text.split(BETWEEN_COMMANDS):
                yield [*steps[:at], Step("shell", half), *steps[at + 1 :]]
