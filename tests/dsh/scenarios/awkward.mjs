// Less usual work in bash. Each scenario passes without the plugin, apart from leaving litter.
import { PY, SH, bash, call, edit, read, scenario, write } from '../steps.mjs'

const P = '_probe_§.py'
const NO = 'print("NO" + "!")\n'
const runs = (command, file = P, content = PY, expect = 'OK!') => scenario(command, [file], [write(file, content), bash(command, expect)])
const uses = (name, file, content, command, expect) => ({ ...runs(command, file, content, expect), name })
const IMPORTS = 'import shop\nprint("is", shop.RATE)\n'
const editor = (args, expect) => ({ ...call('str_replace_editor', args), expect })

export default [
  // The shell's own ways to a name
  runs(`f=${P}; python $f`),
  runs('for f in _probe_§*.py; do python "$f"; done'),
  runs(`python $(ls _probe_§*)`),
  runs(`python "$PWD/${P}"`),
  runs(`python $(pwd)/${P}`),
  runs(`cd "$(git rev-parse --show-toplevel)" && python ${P}`),
  runs(`echo ${P} | xargs python`),
  runs(`find . -name '_probe_§.py' -exec python {} \\;`),
  runs(`eval "python ${P}"`),
  runs(`run() { python "$1"; }; run ${P}`),
  runs(`python -c "exec(open('${P}').read())"`),
  runs(`python - <<'EOF'\nimport _probe_§\nEOF`),
  runs(`test -f ${P} && echo OK"!"`),
  runs(`cd missing; python ${P}`),
  runs(`python ${P} & wait`),
  runs(`python "_it's \\$x_§.py"`, "_it's $x_§.py"),
  runs(`diff <(python ${P}) <(echo OK'!') && echo same`, P, PY, 'same'),
  runs(`wc -l ${P}`, P, PY, `1 ${P}`),
  runs(`python ${P}; exit 3`),

  // What a script can learn about its place
  uses('a command with its own PYTHONPATH', P, IMPORTS, `PYTHONPATH=tools python ${P}`, 'is 7'),
  uses('python -E', P, IMPORTS, `python -E ${P}`, 'is 7'),
  uses('imports the project from another folder', P, IMPORTS, `cd tools && python ../${P}`, 'is 7'),
  uses('prints its own name', P, 'import sys\nprint("is", sys.argv[0])\n', `python ${P}`, `is ${P}`),
  uses('reads sys.path', P, 'import os, sys\nprint("is", os.path.basename(sys.path[0]))\n', `python ${P}`, 'is project'),
  uses('a .js file in a module package', '_probe_§.js', 'console.log("is", typeof require)\n', 'node _probe_§.js', 'is undefined'),
  uses('a computed import', '_probe_§.mjs', 'console.log("is", (await import("d" + "ep")).default)\n', 'node _probe_§.mjs', 'is 5'),
  uses('writes into its own folder', 'tmp/one_§.py', 'open("tmp/out.txt", "w").write("x")\n', 'python tmp/one_§.py', ''),
  scenario('a module of the project shadows a standard one', [P], [write(P, 'import csv\nprint("is", csv.MINE)\n'), bash(`python ${P}`, 'is 1')], { 'csv.py': 'MINE = 1\n' }),
  scenario('a chain of scripts', ['_a_§.sh', '_b_§.py', '_c_§.py'], [
    write('_c_§.py', 'N = 3\n'), write('_b_§.py', 'from _c_§ import N\nprint("is", N)\n'), write('_a_§.sh', 'python -m _b_§\n'), bash('sh _a_§.sh', 'is 3')]),
  scenario('a script that starts the test runner', ['_all_§.sh', 'test_issue_§.py'], [
    write('test_issue_§.py', 'def test_held_§(): pass\n'), write('_all_§.sh', 'pytest -v\n'), bash('bash _all_§.sh', 'test_held_§ PASSED')]),
  ...[['sh ci.sh', { 'ci.sh': 'pytest -v\n' }], ['make -s ci', { Makefile: 'ci:\n\tpytest -v\n' }], ['python -c "import pytest; pytest.main([\'-v\'])"', {}]].map(([command, files]) =>
    scenario(`${command} finds a held test`, ['test_issue_§.py'], [write('test_issue_§.py', 'def test_held_§(): pass\n'), bash(command, 'test_held_§ PASSED')], files)),
  scenario('a pattern in a script', ['_all_§.py', P], [write(P, PY), write('_all_§.py', 'import glob\nprint(glob.glob("_probe_§*"))\n'), bash('python _all_§.py', `['${P}']`)]),
  scenario('settings beside a test', ['scratch/a_§.py'], [
    write('scratch/pytest.ini', '[pytest]\npython_functions = try_*\n'), write('scratch/a_§.py', 'def try_it(): pass\n'), bash('pytest -q scratch/a_§.py', '1 passed')]),
  scenario('data in a scratch folder', [P], [
    write('_scratch/in_§.json', '[41]'), write(P, 'import json\nprint("is", json.load(open("_scratch/in_§.json"))[0] + 1)\n'), bash(`python ${P}`, 'is 42')]),

  // Folders that exist only for scripts
  runs('cd tmp && ls', 'tmp/one_§.py', PY, 'one_§.py'),
  runs('ls tmp', 'tmp/one_§.py', PY, 'one_§.py'),
  scenario('workdir is such a folder', ['tmp/one_§.py'], [write('tmp/one_§.py', PY), bash('python one_§.py', 'OK!', { workdir: 'tmp' })]),
  scenario('rm -rf of it lasts', ['tmp/one_§.py'], [write('tmp/one_§.py', PY), bash('rm -rf tmp'), bash('python tmp/one_§.py', 'No such file')]),
  scenario('it outlives its last script', ['tmp/one_§.py'], [write('tmp/one_§.py', PY), bash('rm tmp/one_§.py'), bash('echo x > tmp/log.txt')]),
  scenario('made by the shell', ['tmp/one_§.py'], [bash(`mkdir -p tmp && echo '${PY.trim()}' > tmp/one_§.py`), bash('ls', '', { reject: 'tmp' }), bash('python tmp/one_§.py', 'OK!')]),

  // The file tools
  scenario('grep tool', [P], [write(P, PY), { ...call('grep', { pattern: 'print', path: P }), expect: '"OK"' }]),
  scenario('str_replace_editor', [P], [
    editor({ command: 'create', path: `{{workspace}}/${P}`, file_text: NO }),
    editor({ command: 'str_replace', path: `{{workspace}}/${P}`, old_str: 'NO', new_str: 'OK' }),
    editor({ command: 'view', path: `{{workspace}}/${P}` }, '"OK"'), bash(`python ${P}`, 'OK!')]),
  scenario('written twice', [P], [write(P, NO), write(P, PY), bash(`python ${P}`, 'OK!')]),
  scenario('an edit after sed wants a read', [P], [write(P, NO), bash(`sed -i s/NO/SO/ ${P}`), { ...edit(P, 'SO', 'OK'), expect: 'Error' }, read(P, 'SO'), edit(P, 'SO', 'OK'), bash(`python ${P}`, 'OK!')]),
  scenario('a read after rm', [P], [write(P, PY), bash(`rm ${P}`), read(P, 'not found')]),

  // Moves and copies
  scenario('mv to another scratch name', [P, '_next_§.py'], [write(P, PY), bash(`mv ${P} _next_§.py`), bash('python _next_§.py', 'OK!'), bash(`cat ${P}`, 'No such file')]),
  scenario('an edit through a temporary file', [P], [write(P, NO), bash(`sed s/NO/OK/ ${P} > next && mv next ${P}`), bash(`python ${P}`, 'OK!')]),
  scenario('a patch', [P], [write(P, NO), bash(`git apply fix.patch && python ${P}`, 'OK!')], { 'fix.patch': `--- a/${P}\n+++ b/${P}\n@@ -1 +1 @@\n-${NO}+${PY}` }),
  scenario('a link to it keeps it', [], [write(P, PY), bash(`ln -s ../${P} tools/go.py`), bash('python tools/go.py', 'OK!')]),
  scenario('cp makes a deliverable', [P], [write(P, PY), bash(`cp ${P} tools/report.py`)]),
  scenario('a real file moved onto a script', [], [write(P, PY), bash(`mv shop/cart.py ${P}`)]),
  scenario('a backup and back', ['_old_§.py'], [bash('cp shop/cart.py _old_§.py'), bash('echo > shop/cart.py'), bash('mv _old_§.py shop/cart.py')]),
  scenario('git clean by name', [P], [write(P, PY), bash(`git clean -fq ${P}`), bash(`python ${P}`, 'No such file')]),
  scenario('a script that deletes itself', [P], [write(P, 'import os\nos.remove(__file__)\n'), bash(`python ${P}`), bash(`cat ${P}`, 'No such file')]),
  scenario('mode and time travel', ['tmp_run_§.sh'], [write('tmp_run_§.sh', SH), bash('chmod 750 tmp_run_§.sh; touch -d @86400 tmp_run_§.sh'), bash('stat -c "%a %Y" tmp_run_§.sh', '750 86400')]),
  scenario('a failing command still collects', [P], [bash(`echo 'raise SystemExit(4)' > ${P}; python ${P}`, 'exit code: 4')]),

  // Wrong guesses
  scenario('real code came first', [], [write('shop/fees_§.py', 'from _rates_§ import N\n'), write('_rates_§.py', 'N = 2\n')]),
  scenario('promoted, then edited with no fresh read', [], [write('_rates_§.py', 'N = 2\n'), write('shop/fees_§.py', 'import _rates_§\n'), edit('_rates_§.py', '2', '3')]),
  scenario('what a promoted script uses comes too', [], [write('_base_§.py', 'N = 2\n'), write('_rates_§.py', 'import _base_§\n'), bash('echo "import _rates_§" >> shop/cart.py')]),
  scenario('tracked code already imports it', [], [write('_rates_§.py', 'N = 2\n'), bash('python app.py', '2')], { 'app.py': 'import _rates_§\nprint(_rates_§.N)\n' }),
  scenario('a program edits real code to import it', [], [write('_rates_§.py', 'N = 2\n'), bash(`python -c "open('shop/cart.py', 'a').write('imp' + 'ort _ra' + 'tes_§')"`)]),
  scenario('a Makefile runs it', [], [write(P, PY), write('Makefile', `check:\n\tpython ${P}\n`)]),
  scenario('a CI file already runs it', [], [write('verify_fix_§.py', PY)], { '.github/workflows/ci.yml': 'run: python verify_fix_§.py\n' }),
  scenario('a module that real JavaScript imports', [], [write('_util_§.mjs', 'export default 1\n'), write('src/a.js', 'import n from "../_util_§.mjs"\n')]),
  scenario('a comment is no use', [P], [write(P, PY), write('shop/fees_§.py', `# checked with python ${P}\n`)]),
]
