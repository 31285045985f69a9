"""`check` as the real pre-commit runs it, and as the GitHub Action's last step does."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support.system import UNDER_WINE

if UNDER_WINE:
    pytest.skip("pre-commit is not installed there", allow_module_level=True)

CHECKOUT = Path(__file__).parents[2]
TOOLS = Path(os.environ["PRE_COMMIT_TOOLS"])


@pytest.fixture
def project(lab):
    """The binary is on PATH, so that nothing is built."""
    lab.env["PATH"] = os.pathsep.join([os.path.dirname(lab.binary), lab.env["PATH"], str(TOOLS)])
    return lab.project()


def test_pre_commit_stops_litter(project):
    for path in (".pre-commit-hooks.yaml", "scripts/check-litter"):
        (project.root / "hooks" / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(CHECKOUT / path, project.root / "hooks" / path)
    revision = project.project({}, at="../hooks").sh("git rev-parse HEAD", cwd="../hooks").strip()
    hooks = {"repo": str(project.root / "hooks"), "rev": revision, "hooks": [{"id": "scratch-vault-check"}]}
    project.put(".pre-commit-config.yaml", json.dumps({"repos": [hooks]}))
    assert "Passed" in project.sh("pre-commit install && git add -A && git commit -m hooks")

    project.put("debug_tax.py", "print(1)\n")
    project.put("shop/tax.py", "RATE = 1\n")
    refused = project.sh("git add -A && git commit -m tax")
    assert all(word in refused for word in ("Failed", "debug_tax.py", "excludeGlobs")), refused
    assert "Passed" in project.sh("git commit -m tax shop/tax.py"), "only the index being committed counts"

    project.sh("git commit --no-verify -m litter")
    assert "debug_tax.py" in project.sh("pre-commit run --from-ref HEAD~1 --to-ref HEAD")


@pytest.mark.parametrize("base", ["main", "0" * 40], ids=["pull request", "first push"])
def test_the_action_annotates_litter(project, base):
    read = "import sys, yaml; print(yaml.safe_load(sys.stdin)['runs']['steps'][-1]['run'])"
    step = subprocess.check_output([TOOLS / "python", "-c", read], input=(CHECKOUT / "action.yml").read_bytes())
    project.put("FIX_SUMMARY.md", "# Done\n")
    project.sh("git update-ref refs/remotes/origin/main main && git switch -c work && git add -A && git commit -m fix")
    project.env |= {"BASE": base, "DEFAULT_BRANCH": "main", "GITHUB_ACTION_PATH": str(CHECKOUT)}
    said = project.sh(f"(set -eo pipefail\n{step.decode()}); echo exit $?").splitlines()
    assert said[0].startswith("::error file=FIX_SUMMARY.md,title=Litter::")
    assert said[-1] == "exit 1"
