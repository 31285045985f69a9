// The plugin's main job, its tools and its modes, in the real DSH under its default sandbox.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { Project, patch } from './project.mjs'
import { PY, bash, call, edit, read, write } from './steps.mjs'

const ID = { id: '"id": "([\\w-]+)' }
const script = (language, code, rest) => call('run_script', { language, code, description: 'probe', ...rest })
const json = result => JSON.parse(result.split('\n[scratch-vault]')[0])

test('a script is written, run, edited, read, listed, shown and promoted', async t => {
  const project = new Project(t)
  const isClean = () => assert.deepEqual(project.litter(), [])
  const { said, systemPrompt, userMessages } = await project.play([
    write('_probe.py', 'import os, shop\nprint("NO", shop.RATE, [name for name in os.listdir() if "probe" in name])\n'),
    isClean,
    bash('python _probe.py'),
    edit('_probe.py', 'NO', 'OK'),
    read('_probe.py'),
    bash('python _probe.py'),
    isClean,
    { ...call('scratch_list'), capture: ID },
    call('scratch_show', { id: '{{id}}' }),
    call('scratch_promote', { id: '{{id}}', targetPath: '_probe.py' }),
    edit('_probe.py', 'OK', 'KEPT'),
    bash('stat -c %a "$DSH_SCRATCH"; echo "$DSH_VAULT"; touch "$DSH_SCRATCH/x" && ! touch "$DSH_VAULT/x" "$DSH_SCRATCH/../x" 2>/dev/null'),
  ])
  assert.match(said[0], /\n\[scratch-vault\] _probe\.py is kept outside the workspace.*scratch_promote \{"id":/)
  assert.equal(said[1].trim(), `NO 7 ['_probe.py']`, 'it imports the project, and so is lent')
  assert.match(said[3], /print\("OK"/)
  assert.equal(said[4].trim(), `OK 7 ['_probe.py']`)
  assert.deepEqual(json(said[5]).entries.map(entry => entry.source), ['edit', 'write'])
  assert.match(json(said[6]).content, /print\("OK"/)
  assert.equal(json(said[7]).relativePath, '_probe.py')
  assert.match(fs.readFileSync(join(project.workspace, '_probe.py'), 'utf8'), /KEPT/)
  assert.equal(said[9].trim(), `700\n${project.home}/scratch-vault`)
  assert.match(systemPrompt, /## Throwaway scripts[^]*run_script[^]*\$DSH_SCRATCH/)
  assert.match(userMessages.join('\n'), /scratch folder, \$DSH_SCRATCH, is \/tmp\//)
})

test('import, purge and status work, and bad arguments are named', async t => {
  const project = new Project(t)
  fs.writeFileSync(join(project.workspace, '_old.py'), PY)
  const { said } = await project.play([
    call('scratch_import', { paths: ['_old.py'], dry_run: true }),
    call('scratch_import', { paths: ['_old.py'], dryRun: true }),
    call('scratch_import', { paths: ['_old.py', 'shop/cart.py', 'gone.py'] }),
    call('scratch_purge', { olderThanDays: 1e-9 }),
    call('scratch_status'),
    call('scratch_purge', { olderThanDays: 1e-9, dryRun: false }),
    call('scratch_show', { id: 7 }),
  ])
  assert.match(said[0], /^Error: scratch_import: dry_run: unknown field.*dryRun/)
  assert.deepEqual(json(said[1]).summary, { 'would-import': 1 })
  assert.deepEqual(json(said[2]).summary, { imported: 1, missing: 1, refused: 1 })
  assert.deepEqual([json(said[3]).dryRun, json(said[3]).removedCount], [true, 0])
  assert.deepEqual([json(said[4]).stats.count, json(said[4]).sessionShape.hasHeaderCwd], [1, true])
  assert.equal(json(said[5]).stats.count, 1, 'the model deletes no last copy')
  assert.match(said[6], /id: .*expected a string/)
  assert.deepEqual(project.litter(), [])
})

for (const shell of ['bash', 'pwsh']) {
  test(`run_script runs each language under the sandbox, through ${shell}`, async t => {
    const project = new Project(t)
    const { said } = await project.play([
      script('python', 'import shop, sys\nprint(shop.RATE, sys.argv[1:])\nsys.exit(3)', { args: ["it's $HOME", '-x'], cwd: 'tools' }),
      script('node', 'import dep from "dep"\nimport { price } from "./src/price.js"\nconsole.log(dep, price, process.argv.slice(2))', { args: ['a b'] }),
      script('powershell', '"is " + (Get-Content data.json | ConvertFrom-Json).rows'),
      script('bash', 'touch ../outside'),
      script('bash', 'sleep 30', { timeoutMs: 1000 }),
      write('_util.py', 'N = 2\n'),
      script('python', 'import _util\nprint(_util.N)'),
    ], { patches: shell === 'pwsh' ? [patch('pwsh')] : [] })
    assert.deepEqual([json(said[0]).stdout, json(said[0]).exitCode], [`7 ["it's $HOME", '-x']\n`, 3])
    assert.equal(json(said[1]).stdout, "5 9 [ 'a b' ]\n")
    assert.equal(json(said[2]).stdout, 'is 3\n')
    assert.match(json(said[3]).stderr, /Read-only file system/)
    assert.equal(json(said[4]).timedOut, true)
    assert.equal(json(said[6]).stdout, '2\n')
    assert.equal(project.records().filter(record => record.source === 'run_script').length, 6)
    assert.deepEqual(project.litter(), [])
  })
}

test('scripts in $DSH_SCRATCH, and changes by the scratch path, are archived', async t => {
  const project = new Project(t)
  const { said } = await project.play([
    write('$DSH_SCRATCH/one.py', PY),
    bash('python $DSH_SCRATCH/one.py'),
    bash('cd "$DSH_SCRATCH" && echo "print(2)" > two.py && python two.py'),
    write('_probe.py', 'print("old")\n'),
    bash('sed -i s/old/new/ "$DSH_SCRATCH/workspace/_probe.py"'),
    () => fs.rmSync(project.records()[0].scratchPath.replace(/\/[^/]*\/one\.py/, ''), { recursive: true }),
    bash('python _probe.py'),
  ])
  assert.match(said[1], /OK!/)
  assert.match(said[5], /^new/, 'the vault restores a wiped folder')
  assert.deepEqual(project.records().map(record => record.content), [PY, 'print(2)\n', 'print("old")\n', 'print("new")\n'])
  assert.deepEqual(project.litter(), [])
})

test('a file that the user names stays, the person is told of the rest, and a later session can run it', async t => {
  const project = new Project(t)
  const first = await project.play([write('reproduce_issue.py', PY), write('_probe.py', PY)], { prompt: 'Write reproduce_issue.py.' })
  assert.deepEqual(project.litter(), ['reproduce_issue.py'])
  assert.match(first.host.stderr, /^1 file set aside \(\/scratch undo\): _probe\.py$/m)

  const second = await project.play([bash('python _probe.py')])
  assert.equal(second.said[0].trim(), 'OK!')
})

test('deny refuses the write', async t => {
  const project = new Project(t, { settings: { interceptMode: 'deny' } })
  const { said } = await project.play([write('_probe.py', PY), write('shop/tax.py', PY)])
  assert.match(said[0], /^Error: \[scratch-vault\] _probe\.py .*run_script.*\$DSH_SCRATCH/)
  assert.deepEqual(project.litter(), ['shop/tax.py'])
})

test('report changes no call, and status shows what it saw', async t => {
  const project = new Project(t, { settings: '\uFEFF{ // first try\r\n"interceptMode": "Report", }' })
  const { said } = await project.play([write('_probe.py', PY), bash('echo > _two.py; python _probe.py')])
  assert.doesNotMatch(said[0] + said[1], /\[scratch-vault\]/)
  const later = await project.play([call('scratch_status')])
  assert.deepEqual(json(later.said[0]).reported.map(seen => seen.path).sort(), ['_probe.py', '_two.py'])
  assert.deepEqual([project.litter(), project.records()], [['_probe.py', '_two.py'], []])
})

test('read-only mode still holds', async t => {
  const project = new Project(t)
  fs.writeFileSync(join(project.workspace, '_old.py'), PY)
  const { said } = await project.play([
    write('_probe.py', PY),
    { ...script('python', 'print("ran")\nopen("made.txt", "w")'), capture: { id: '"vaultId": "(.*)"' } },
    call('scratch_promote', { id: '{{id}}', targetPath: 'kept.py' }),
    call('scratch_import', { paths: ['_old.py'] }),
    call('scratch_purge', { olderThanDays: 1e-9, dryRun: false }),
    bash('touch "$DSH_SCRATCH/x"'),
  ], { sandbox: 'read-only' })
  assert.match(said[0], /^Error.*read-only/)
  assert.deepEqual([json(said[1]).stdout, json(said[1]).exitCode], ['ran\n', 1])
  said.slice(2, 5).forEach(result => assert.match(result, /^Error.*read-only/))
  assert.match(said[5], /Read-only file system/)
  assert.deepEqual([project.litter(), project.records().length], [['_old.py'], 1])
})

test('with settings that cannot be parsed, nothing is moved and the person is told where', async t => {
  const project = new Project(t, { settings: '{\n  "retainDays": 3 4\n}' })
  const { host } = await project.play([write('_probe.py', PY)])
  assert.deepEqual(project.litter(), ['_probe.py'])
  assert.match(host.stderr, /Scratch Vault: .*scratch-vault\.json.*2\D+\d+/)
})
