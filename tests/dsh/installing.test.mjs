// `init dsh` with the real `dsh plugin`: in an empty home, and over what 0.4 installed.

import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { UPGRADE_ROW } from '../clients/scenarios/setup.mjs'
import { cell } from '../clients/support/table.mjs'
import { Project } from './project.mjs'
import { PY, bash, call, edit, write } from './steps.mjs'

/** What `scratch-vault dist` of 0.4.0 writes as `dsh`. */
const ADAPTER_0_4 = join(import.meta.dirname, 'fixtures/adapter-0.4.tar.gz')
const BINARY = process.env.SCRATCH_VAULT_BIN
const MAIN_JOB = [write('_probe.py', 'import shop\nprint("is", shop.RATE)\n'), edit('_probe.py', 'is', 'was'), bash('python _probe.py')]

/** A user with no `DSH_HOME`. Returns the project, and a function that runs a program as them. */
function newUser(t) {
  const project = new Project(t)
  const HOME = join(project.root, 'user')
  project.home = join(HOME, '.dsh')
  fs.mkdirSync(HOME)
  const run = (program, args, more) => {
    const { status, stdout, stderr } = spawnSync(program, args, { env: { PATH: process.env.PATH, HOME, ...more }, encoding: 'utf8' })
    assert.equal(status, 0, stdout + stderr)
    return stdout
  }
  return [project, run]
}

test('after init in an empty home, a requested script stays, a probe goes and a summary is named', async t => {
  const [project, run] = newUser(t)
  run(BINARY, ['init', 'dsh'])
  const { said, host } = await project.play([
    ...MAIN_JOB,
    write('check_prices.py', PY),
    bash('python check_prices.py'),
    write('IMPLEMENTATION_SUMMARY.md', '# Summary\n'),
    'I added `check_prices.py`. Run it with `python check_prices.py`.',
  ], { plugin: false, prompt: 'Write a script that checks the prices.' })
  assert.deepEqual([said[2], said[4]], ['was 7\n', 'OK!\n'])
  assert.deepEqual(project.litter(), ['IMPLEMENTATION_SUMMARY.md', 'check_prices.py'])
  const line = '1 file set aside (/scratch undo): _probe.py; 1 file looks like litter (/scratch tidy): IMPLEMENTATION_SUMMARY.md'
  assert.deepEqual(host.stderr.split('\n').filter(text => text.includes('/scratch')), [line])
})

test("0.4's adapter goes on working with this binary, says so once, and init updates it in place", async t => {
  const [project, run] = newUser(t)
  const folder = join(project.home, 'scratch-vault/hosts/dsh')
  const client = join(folder, 'shared/client.js')
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
  execFileSync('tar', ['-xzf', ADAPTER_0_4, '-C', folder])
  fs.writeFileSync(client, fs.readFileSync(client, 'utf8').replace("WIRED_BINARY = ''", `WIRED_BINARY = ${JSON.stringify(BINARY)}`))
  const dsh = process.env.OLDEST_DSH_BIN
  run(dsh, ['plugin', '--profile', 'headless', 'add', `link:${folder}`])
  const notices = ({ host }) => host.stderr.match(/out of date.* init dsh/g)?.length

  const first = await project.play([...MAIN_JOB, call('scratch_list')], { plugin: false, dsh })
  assert.deepEqual([first.said[2], JSON.parse(first.said[3]).count, project.litter(), notices(first)], ['was 7\n', 2, [], 1])
  assert.match(first.host.stderr, /set aside.*_probe\.py.* out of date/, "only a turn's last line reaches the page")
  assert.equal(notices(await project.play([bash('true')], { plugin: false, dsh })), undefined)
  assert.match(run(BINARY, ['doctor', 'dsh']), /from another version.*\n.*init dsh/)

  assert.deepEqual(JSON.parse(run(BINARY, ['init', 'dsh', '--json'])).commands, [], 'the profile is not touched')
  assert.doesNotMatch(run(BINARY, ['doctor', 'dsh']), /another version/)
  const updated = await project.play([bash('python _probe.py'), write('_next.py', PY)], { plugin: false, dsh })
  assert.match(updated.said[0], /^was 7/)
  assert.match(updated.host.stderr, /\/scratch undo/)
  assert.equal(cell(UPGRADE_ROW, { title: 'DSH' }), 'yes')

  fs.rmSync(join(folder, 'dsh/translate.js'))
  assert.throws(() => run(BINARY, ['doctor', 'dsh']), /cannot start without .*translate\.js/)
})
