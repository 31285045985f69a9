// `init dsh` with the real `dsh plugin`, in an empty home.

import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { Project } from './project.mjs'
import { PY, bash, edit, write } from './steps.mjs'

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

test('after init in an empty home, a requested script stays, a probe goes and a summary is pointed out', async t => {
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

  fs.rmSync(join(project.home, 'scratch-vault/hosts/dsh/dsh/translate.js'))
  assert.throws(() => run(BINARY, ['doctor', 'dsh']), /cannot start without .*translate\.js/)
  assert.deepEqual(JSON.parse(run(BINARY, ['init', 'dsh', '--json'])).commands, [], 'the profiles are not touched')
  run(BINARY, ['doctor', 'dsh'])
})
