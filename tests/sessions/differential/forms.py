"""What random sessions are made of. The misses that docs/contributing/shell.md admits are left out.

In a form, {p} and {q} are Python scripts, {s} is a shell script, {x} and {y} are any scratch files, {d} is a folder of
theirs, {r} is a real file, {new} is a scratch name that may be taken, {mod}, {base} and {dir} are parts of {p}, and {n}
is a number that no other step has.
"""

import re

PROJECT = {
    "pyproject.toml": '[project]\nname = "shop"\n',
    "README.md": "# Shop MARK\n",
    "shop/__init__.py": "",
    "shop/cart.py": "def total(prices):  # MARK\n    return sum(prices)\n",
    "tools/report.py": "print('report MARK')\n",
}
REAL = ["shop/cart.py", "shop/tax.py", "tools/report.py", "tools/export.py"]
SCRATCH = [
    "_probe.py",
    "debug_cart.py",
    "test_fix.py",
    "tmp/one.py",
    "tmp/two.py",
    "scratch/deep/three.py",
    "tools/tmp_rows.py",
    "_gen.sh",
    "tmp/run.sh",
    "scratch/notes.txt",
]
IS_SCRATCH = re.compile(r"(^|/)(tmp|scratch)/|(^|/)(_probe|_gen|debug_cart|test_fix|tmp_rows)\.|^(next|out\.txt)/?$")

BODIES = {
    ".py": [
        "print('MARK {n}')",
        "from shop.cart import total\nprint('MARK', total([{n}]))",
        "import {mod}\nprint('MARK {n}')",
        "import os\nprint('MARK {n}', os.path.relpath(__file__))",
        "print('MARK {n}', len(open('{x}').read()))",
        "import sys\nprint('MARK {n}')\nsys.exit(3)",
        "raise ValueError('MARK {n}')",
        "open('tmp/out.json', 'w').write('{n}')\nprint('MARK')",
        "import unittest\nclass T(unittest.TestCase):\n    def test_{n}(self):\n        print('MARK')",
    ],
    ".sh": [
        "#!/bin/sh\necho MARK {n}",
        "#!/bin/sh\necho MARK {n}\npython3 {p}",
        '#!/bin/sh\ncd "$(dirname "$0")" && echo MARK {n} "$PWD"',
    ],
    ".txt": ["MARK {n}"],
}

RUNS = [
    "python3 {p}",
    "python3 {p} 2>&1 | tail -1",
    "(cd {dir} && python3 {base})",
    "(cd shop; python3 ../{p})",
    "python3 -m {mod}",
    "python3 -c 'import {mod}'",
    "python3 - < {p}",
    "cat {p} | python3",
    'python3 "$PWD/{p}"',
    'python3 "$(git rev-parse --show-toplevel)/{p}"',
    "timeout 9 python3 {p} > out.txt; cat out.txt",
    "PYTHONPATH=. python3 {p}",
    'out=$(python3 {p}); echo "$out"',
    "bash -c 'python3 {p}'",
    "bash {s}",
    "chmod +x {s} && ./{s}",
    "./{s}",
    "(. ./{s})",
    "for f in {p} {q}; do python3 $f; done",
    "python3 {p} & wait",
    'for f in {d}/*.py; do python3 "$f"; done',
    'for f in *.py; do python3 "$f"; done',
    "echo {p} {q} | xargs -n1 python3",
    "find . -name {base} -exec python3 {{}} \\;",
    "find {d} -name '*.py' | sort | while read f; do python3 \"$f\"; done",
    "python3 -m unittest 2>&1 | grep -c MARK",
    "python3 {r}",
    "if [ -f {p} ]; then python3 {p}; else echo gone; fi",
    "python3 - <<'END'\nimport {mod}\nEND",
    'run() {{ python3 "$1"; }}; run {p}',
    "diff <(python3 {p} 2>&1) <(python3 {q} 2>&1)",
]

FILES = [
    "cat {x}",
    "wc -l {x} {y}",
    "stat -c '%a %s' {x}",
    "diff {x} {y}",
    "grep -n MARK {x}",
    "test -d {d}",
    "ls {d}",
    "cat {d}/*",
    "grep -rh MARK {d} | sort",
    "find {d} -type f | sort | xargs wc -c",
    "sed -i s/MARK/MARK{n}/ {x}",
    "sed -i.bak s/MARK/MARK{n}/ {x}",
    "sed -i s/MARK/MARK{n}/ {r}",
    "echo '# {n}' >> {x}",
    "chmod 755 {x}",
    "chmod -R go-r {d}",
    "touch {new}",
    "mv {x} {new}",
    "cp {x} {new}",
    "mv {p} {r}",
    "cp {p} {r}",
    "cp {r} {new}",
    "mv {r} {new}",
    "mv {x} tools/",
    "mkdir -p tmp && mv {x} tmp/",
    "mkdir -p scratch && cp {x} {y} scratch",
    "rm {x}",
    "rm -f {x} {y}",
    "rm -r {d}",
    "rm -f {d}/*.py",
    "mkdir {d}",
    "mkdir -p {d}",
    "rmdir {d}",
    "mv {d} kept{n}",
    "cp -r {d} copy{n}",
    "ln -s {x} link{n}",
    "tar cf - {d} | tar tf - | sort",
    "find . -name {base} -delete",
    "find {d} -type f -exec sed -i s/MARK/MARK{n}/ {{}} +",
    "find . -name '*.py' -exec sed -i s/MARK/MARK{n}/ {{}} +",
    "grep -rl --exclude-dir=.git MARK . | xargs sed -i s/MARK/MARK{n}/",
    "sed s/MARK/MARK{n}/ {x} > next && mv next {x}",
    "cat > {new} <<'END'\nprint('MARK {n}')\nEND",
    "echo \"print('MARK {n}')\" | tee {new}",
    "mkdir -p tmp && cd tmp && cat > one.py <<END\nprint('MARK {n}')\nEND",
    "for i in one two; do echo \"print('MARK {n}')\" > tmp/$i.py; done",
    "ls | grep -E 'debug|probe' | xargs -r rm",
    "wc -l *.py >/dev/null",
    "sed -i s/MARK/MARK{n}/ $(find . -name '*.py')",
    "cp {x}{{,.bak}}",
]

GIT = [
    "git add {x}",
    "git add {r}",
    "git add {d}",
    "git commit -qm c{n} >/dev/null",
    "git commit -qam c{n} >/dev/null",
    "git stash -q",
    "git stash pop -q >/dev/null",
    "git checkout -q -- {r}",
    "git checkout -qb b{n}",
    "git checkout -q main",
    "git reset -q",
    "git reset -q --hard",
    "git rm -q --cached {x}",
    "git mv {r} {new}",
    "git clean -fq {x}",
    "git clean -fdq {d}",
    "git diff",
    "git status --short {x}",
    "git stash push -qu -- {x}",
]

# These name no scratch file, so none that an earlier turn set aside comes back for them.
NAMES_NONE = re.compile(r"(^|[ '])\*\.py|unittest|grep -rl|ls \| grep|git (stash pop|checkout -q main|reset -q --hard)")

# These may lack the scratch files that are away.
SWEEPS = [
    "ls",
    "git status --short",
    "git add -A",
    "git add . && git commit -qm c{n} >/dev/null",
    "git clean -fdq",
    "git stash -qu",
    "find . -name '*.py' | sort",
    "grep -rn --exclude-dir=.git MARK . | sort",
]
