"""A session gives the same results with Scratch Vault as without it."""

import pytest

from differential.compare import first_difference, shrink
from differential.generate import generate
from differential.play import Ground
from support.system import require_unix


@pytest.mark.parametrize("placement", ["redirect", "inPlace"])
def test_random_session(root, seed, placement):
    require_unix()
    ground = Ground(root)
    if found := first_difference(ground, generate(seed), placement):
        pytest.fail(str(shrink(ground, found, placement)), pytrace=False)
