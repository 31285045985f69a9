// A short run in the oldest DSH that is supported, which has another shell API, other subagents, and Landlock.

import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { WebHost } from './page.mjs'
import { Project } from './project.mjs'
import { PY, bash, call, edit, write } from './steps.mjs'

const dsh = process.env.OLDEST_DSH_BIN
const IMPORTS = 'import shop\nprint("is", shop.RATE)\n'
const MAIN_JOB = [write('_probe.py', IMPORTS), edit('_probe.py', 'is', 'was'), bash('python _probe.py && touch "$DSH_SCRATCH/x"')]

test('the main job, run_script, a subagent and a background job', async t => {
  const project = new Project(t)
  const { said, subagents, host } = await project.play({
    steps: [
      ...MAIN_JOB,
      call('run_script', { language: 'python', code: IMPORTS, description: 'probe' }),
      call('subagent', { description: 'help', prompt: 'CHILD', run_in_background: false }),
      { ...bash('sleep 0.2; cat _child.py | python', '', { run_in_background: true }), capture: { job: 'job (\\S+)' } },
      call('job_output', { job_id: '{{job}}', wait: true }),
    ],
    subagents: { CHILD: [bash('python _probe.py'), write('_child.py', PY)] },
  }, { dsh })
  assert.deepEqual([said[2], JSON.parse(said[3]).stdout, subagents[0].results[0].result], ['was 7\n', 'is 7\n', 'was 7\n'])
  assert.match(said[6], /OK!/)
  assert.deepEqual(project.litter(), [])
  assert.match(host.stderr, /set aside.*_probe\.py/)
})

test('under Landlock, with the temporary folder outside /tmp', async t => {
  const project = new Project(t)
  const [bin, temp] = ['bin', 'temp'].map(name => fs.mkdtempSync(join(project.root, name)))
  fs.writeFileSync(join(bin, 'bwrap'), '#!/bin/sh\nexit 1\n', { mode: 0o755 })
  const { said } = await project.play([...MAIN_JOB, bash('touch ../outside')], { dsh, path: [bin], env: { TMPDIR: temp } })
  assert.equal(said[2].trim(), 'was 7')
  assert.match(said[3], /Permission denied/)
  assert.deepEqual([project.litter(), project.records().length], [[], 2])
})

test('its page, which has no routes for plugins, works without the panel', async t => {
  const web = new WebHost()
  t.after(() => web.stop())
  const project = new Project(t)
  const env = { PATH: process.env.PATH, HOME: project.home, DSH_HOME: project.home }
  execFileSync(dsh, ['plugin', '--profile', 'web', 'add', `link:${join(project.root, 'plugin')}`], { env })
  await web.start({ ...project, dsh, env: { TMPDIR: project.temp } })
  await Promise.all([web.page.waitForResponse(/scratch-vault\/panel\/panel\.css/), web.page.reload()])
  await web.dismissWelcome()
  await web.button('Settings').click()
  await web.button('Models').waitFor()
  assert.deepEqual([await web.button('Scratch Vault').count(), web.errors], [0, []])
})
