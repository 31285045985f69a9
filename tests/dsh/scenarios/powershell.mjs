// Everyday agent work in PowerShell. Each scenario passes without the plugin, apart from leaving litter.
import { JS, PY, edit, pwsh, scenario, write } from '../steps.mjs'

const P = '_probe_§.py'
const S = '_probe_§.ps1'
const PS = '"OK" + "!"\n'
const runs = (command, file = P, content = PY, expect = 'OK!') => scenario(command, [file], [write(file, content), pwsh(command, expect)])
const uses = (name, file, content, command, expect) => ({ ...runs(command, file, content, expect), name })
const hereString = (text, sink) => `@'\n${text}'@ | ${sink}`

export default [
  // Ways to run a script
  runs(`python ${P}`),
  runs(`python "{{workspace}}/${P}" 2>&1 | Select-Object -Last 1`),
  runs(`Set-Location shop; python ../${P}`),
  runs(`Push-Location shop; Pop-Location; python ${P}`),
  runs(`1..2 | ForEach-Object { python ${P} }`),
  runs(`"got $(python ${P})"`),
  runs(`$f = '${P}'; python $f`),
  runs('python -m _probe_§'),
  runs("python '_my probe_§.py'", '_my probe_§.py'),
  runs('python _探测_§.py', '_探测_§.py'),
  runs('node tmp_convert_§.mjs', 'tmp_convert_§.mjs', JS),
  runs(`./${S}`, S, PS),
  runs(`& '.\\${S}'`, S, PS),
  runs(`. ./${S}`, S, PS),
  runs(`pwsh -NoProfile -File ${S}`, S, PS),
  runs('cd tmp; python one_§.py', 'tmp/one_§.py'),
  scenario('workdir argument', [P], [write(P, PY), pwsh(`python ../${P}`, 'OK!', { workdir: 'shop' })]),

  // Scripts that use the project
  uses('imports the project', P, 'from shop.cart import total\nprint("is", total())\n', `python ${P}`, 'is 42'),
  uses('imports the project, and fails', P, 'import shop\nraise SystemExit(3)\n', `python ${P}`, 'exit code'),
  uses('the import path does not leak', P, 'import shop\n', `python ${P}; "is [$env:PYTHONPATH]"`, 'is []'),
  uses('reads beside itself', S, 'Get-Content "$PSScriptRoot/data.json"\n', `./${S}`, '"rows": 3'),
  scenario('runs a sibling', ['_all_§.ps1', P], [write(P, PY), write('_all_§.ps1', `python ${P}\n`), pwsh('./_all_§.ps1', 'OK!')]),

  // The file handled by its name
  runs(`Get-Content ${P}`, P, PY, '"OK"'),
  runs(`Test-Path ${P}`, P, PY, 'True'),
  scenario('edit, run again', [P], [write(P, 'print("NO" + "!")\n'), pwsh(`Get-Content ${P}`, 'NO'), edit(P, 'NO', 'OK'), pwsh(`python ${P}`, 'OK!')]),
  scenario('a replacement lasts', [P], [write(P, 'print("NO" + "!")\n'), pwsh(`(Get-Content ${P}) -replace 'NO', 'OK' | Set-Content ${P}`), pwsh(`python ${P}`, 'OK!')]),
  scenario('Remove-Item lasts', [P], [write(P, PY), pwsh('Remove-Item _probe_§*.py'), pwsh(`Test-Path ${P}`, 'False')]),
  scenario('Move-Item makes a deliverable', [], [write(P, PY), pwsh(`Move-Item ${P} tools/report.py; python tools/report.py`, 'OK!')]),

  // Scripts written by the shell
  scenario('Set-Content and run', [P], [pwsh(`${hereString(PY, `Set-Content ${P}`)}\npython ${P}`, 'OK!')]),
  scenario('Out-File, run later', [P], [pwsh(hereString(PY, `Out-File -FilePath ${P} -Encoding utf8`)), pwsh(`python ${P}`, 'OK!')]),
  scenario('a redirection', [S], [pwsh(`'"OK" + "!"' > ${S}; ./${S}`, 'OK!')]),

  // Text that only looks like a command
  scenario('here-string body', [P], [write(P, PY), pwsh(hereString(`python ${P}\n`, 'Set-Content USAGE.md'))]),
  scenario('a listing stays clean', [P], [write(P, PY), pwsh('Get-ChildItem -Name; git add -A; git status --short', 'data.json', { reject: P })]),
]
