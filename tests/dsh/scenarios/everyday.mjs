// Everyday agent work in bash. Each scenario passes without the plugin, apart from leaving litter.
import { JS, PY, SH, bash, edit, read, scenario, write } from '../steps.mjs'

const P = '_probe_§.py'
const runs = (command, file = P, content = PY, expect = 'OK!') =>
  scenario(command, [file], [write(file, content), bash(command, expect)])
const uses = (name, file, content, command, expect) => ({ ...runs(command, file, content, expect), name })
const stays = path => scenario(`keeps ${path}`, [], [write(path, '// real\n')])
const heredoc = (file, body) => `cat > ${file} <<'EOF'\n${body}EOF`

export default [
  // Ways to run a script
  runs(`python ${P}`),
  runs(`python3 -u ./${P} a b`),
  runs(`cd {{workspace}} && python ${P} 2>&1 | tail -5`),
  runs(`python "{{workspace}}/${P}"`),
  runs(`python '${P}'`),
  runs(`env X=1 timeout 20 python -X utf8 ${P}`),
  runs(`cd shop && python ../${P}`),
  runs(`(cd shop; true); python ${P}`),
  runs(`for i in 1 2; do python ${P}; done`),
  runs(`echo "got $(python ${P})"`),
  runs(`bash -c 'python ${P}'`),
  runs(`python < ${P}`),
  runs('python -m _probe_§'),
  runs('python "_my probe_§.py"', '_my probe_§.py'),
  runs('python _探测_§.py', '_探测_§.py'),
  runs('node tmp_convert_§.mjs', 'tmp_convert_§.mjs', JS),
  runs('chmod +x tmp_run_§.sh && ./tmp_run_§.sh', 'tmp_run_§.sh', SH),
  runs('. ./tmp_run_§.sh', 'tmp_run_§.sh', SH),
  runs('python -m pytest -q _probe_§.py::test_it', P, 'def test_it(): assert True\n', '1 passed'),
  runs('cd tmp && python one_§.py', 'tmp/one_§.py'),
  scenario('workdir argument', [P], [write(P, PY), bash(`python ../${P}`, 'OK!', { workdir: 'shop' })]),

  // Scripts that use the project
  uses('imports the project', P, 'from shop.cart import total\nprint("is", total())\n', `python ${P}`, 'is 42'),
  uses('imports it by string', P, 'import importlib\nprint("is", importlib.import_module("sh" + "op").RATE)\n', `python ${P}`, 'is 7'),
  uses('reads beside itself', P, 'import pathlib\nprint((pathlib.Path(__file__).parent / "data.json").read_text())\n', `python ${P}`, '"rows": 3'),
  uses('writes beside itself', P, 'import pathlib\n(pathlib.Path(__file__).parent / "report.csv").write_text("a,b")\n', `python ${P}`, ''),
  uses('relative ES import', '_probe_§.mjs', 'import { price } from "./src/price.js"\nconsole.log("is", price)\n', 'node _probe_§.mjs', 'is 9'),
  uses('package ES import', '_probe_§.mjs', 'import dep from "dep"\nconsole.log("is", dep)\n', 'node _probe_§.mjs', 'is 5'),
  uses('relative require', '_probe_§.cjs', 'console.log("is", require("./src/legacy.cjs"))\n', 'node _probe_§.cjs', 'is 8'),
  uses('sources beside itself', '_probe_§.sh', '. "$(dirname "$0")/tools/env.sh"; echo "is $LEVEL"\n', 'bash _probe_§.sh', 'is 4'),
  scenario('imports a sibling', ['_util_§.py', P], [write('_util_§.py', 'N = 2\n'), write(P, 'import _util_§\nprint("is", _util_§.N)\n'), bash(`python ${P}`, 'is 2')]),
  scenario('runs a sibling', ['_all_§.sh', P], [write(P, PY), write('_all_§.sh', `python ${P}\n`), bash('bash _all_§.sh', 'OK!')]),

  // The file handled by its name
  scenario('read tool', [P], [write(P, PY), read(P, '"OK"')]),
  scenario('edit, run again', [P], [write(P, 'print("NO" + "!")\n'), bash(`python ${P}`, 'NO!'), edit(P, 'NO', 'OK'), bash(`python ${P}`, 'OK!')]),
  scenario('edit after cat', [P], [write(P, 'print("NO" + "!")\n'), bash(`cat ${P}`, 'NO'), edit(P, 'NO', 'OK'), bash(`python ${P}`, 'OK!')]),
  scenario('a log beside it', ['tmp/one_§.py'], [write('tmp/one_§.py', PY), bash('python tmp/one_§.py > tmp/log.txt && cat tmp/log.txt && rm tmp/log.txt', 'OK!')]),
  scenario('sed -i lasts', [P], [write(P, 'print("NO" + "!")\n'), bash(`sed -i s/NO/OK/ ${P}`), bash(`python ${P}`, 'OK!')]),
  scenario('append lasts', [P], [write(P, 'x = 1\n'), bash(`echo 'print("OK" + "!")' >> ${P}`), bash(`python ${P}`, 'OK!')]),
  scenario('chmod lasts', ['tmp_run_§.sh'], [write('tmp_run_§.sh', SH), bash('chmod +x tmp_run_§.sh'), bash('./tmp_run_§.sh', 'OK!')]),
  scenario('rm lasts', [P], [write(P, PY), bash(`python ${P} && rm ${P}`, 'OK!'), bash(`python ${P}`, 'No such file')]),
  scenario('rm by glob', [P], [write(P, PY), bash('rm _probe_§*.py && echo gone', 'gone')]),
  scenario('mv makes a deliverable', [], [write(P, PY), bash(`mv ${P} tools/report.py && python tools/report.py`, 'OK!')]),
  scenario('git add by name keeps it', [], [write(P, PY), bash(`git add ${P} && git status --short`, `A  ${P}`)]),
  runs(`cat ${P}`, P, PY, '"OK"'),

  // Scripts written by the shell
  scenario('heredoc and run', [P], [bash(`${heredoc(P, PY)}\npython ${P}`, 'OK!')]),
  scenario('heredoc, run later', [P], [bash(heredoc(P, PY)), bash(`python ${P}`, 'OK!')]),
  scenario('heredoc replaces a held script', [P], [write(P, 'print("old")\n'), bash(`${heredoc(P, PY)}\npython ${P}`, 'OK!'), bash(`python ${P}`, 'OK!')]),
  scenario('echo and run', [P], [bash(`echo 'print("OK" + "!")' > ${P} && python ${P}`, 'OK!')]),

  // Text that only looks like a command
  scenario('heredoc body', [P], [write(P, PY), bash(heredoc('USAGE.md', `python ${P}\n`))]),
  scenario('echoed text', [P], [write(P, PY), bash(`echo "python ${P}" > notes.txt; cat notes.txt`, `python ${P}`)]),
  scenario('commit message', [P], [write(P, PY), write('shop/tax.py', 'TAX = 1\n'),
    bash(`git add -A && git commit -qm 'checked with ${P}' && git show --name-status --format=%s`, `checked with ${P}`, { reject: `A\t${P}` })]),
  scenario('a listing stays clean', [P], [write(P, PY), bash('ls -A; git status --short', 'data.json', { reject: P })]),

  // Real files
  ...['shop/api/__init__.py', 'shop/_compat.py', 'shop/debug.py', '.eslintrc.cjs', 'pages/_app.js', 'tests/test_fix.py', 'conftest.py'].map(stays),
  scenario('an existing leftover runs from disk', [], [bash(`python ${P}`, 'OK!')], { [P]: PY }),
  scenario('an existing script under workdir', [], [bash(`python ${P}`, 'OK!', { workdir: 'tools' })], { [`tools/${P}`]: PY }),
  scenario('an existing script in a subshell', [], [bash(`(cd tools && python ${P})`, 'OK!')], { [`tools/${P}`]: PY }),
  scenario('a script the command brings back', [], [bash(`rm ${P}`), bash(`git checkout -q -- . && python ${P}`, 'OK!')], { [P]: PY }),
  scenario('mv of a real file', [], [bash('mv shop/cart.py _old_§.py')]),
  scenario('a module that real code imports', [], [write('_rates_§.py', 'N = 2\n'), write('shop/fees.py', 'import _rates_§\n'), bash('python -c "import shop.fees; print(6 * 7)"', '42')]),

  // Names that agents really choose
  uses('reproduce_issue', 'reproduce_issue_§.py', 'import shop\nprint("is", shop.RATE)\n', 'python reproduce_issue_§.py', 'is 7'),
  uses('test_fix', 'test_fix_§.py', 'import shop\nprint("is", shop.RATE)\n', 'cd {{workspace}} && python test_fix_§.py', 'is 7'),
  uses('found by a bare test runner', 'test_issue_§.py', 'def test_held_§(): assert True\n', 'pytest -v', 'test_held_§ PASSED'),
  scenario('verify_fix by heredoc', ['verify_fix_§.py'], [bash(`${heredoc('verify_fix_§.py', PY)}\npython verify_fix_§.py`, 'OK!')]),
]
