// When the engine or the host fails, calls go through and nothing is lost.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { Project } from './project.mjs'
import { PY, bash, call, write } from './steps.mjs'

const warnings = said => said.join('\n').match(/\[scratch-vault\] Warning/g)?.length
const signal = (project, argument, name) => {
  const pids = project.processes(argument)
  assert.notEqual(pids.length, 0, `no process has the argument ${argument}`)
  pids.forEach(pid => process.kill(pid, name))
}

/** Acts once the running command has made this file. */
function once(t, project, file, act) {
  const timer = setInterval(() => project.has(file) && (clearInterval(timer), act()), 20)
  t.after(() => clearInterval(timer))
}

test('the engine is killed between calls and during one', async t => {
  const project = new Project(t)
  once(t, project, 'started', () => {
    signal(project, 'serve', 'SIGKILL')
    fs.rmSync(join(project.workspace, 'started'))
  })
  const { said } = await project.play([
    write('_probe.py', 'print("NO" + "!")\n'),
    () => signal(project, 'serve', 'SIGKILL'),
    bash('touch started; while [ -e started ]; do sleep 0.05; done; sed -i s/NO/OK/ _probe.py'),
    bash('python _probe.py'),
  ])
  assert.equal(said[2].trim(), 'OK!')
  assert.deepEqual([project.litter(), project.records().at(-1).content, warnings(said)], [[], PY, undefined])
})

test('a stalled engine lets the call through, and is replaced', async t => {
  const project = new Project(t)
  const { said } = await project.play([
    write('_one.py', PY),
    () => signal(project, 'serve', 'SIGSTOP'),
    write('_two.py', PY),
    bash('python _one.py && python _two.py'),
  ])
  assert.equal(said[2].trim(), 'OK!\nOK!')
  assert.deepEqual([project.litter(), warnings(said)], [['_two.py'], 1])
})

test('with the binary gone, DSH starts and says so once', async t => {
  const binary = join(fs.mkdtempSync(join(process.env.PLAYGROUND, 'bin-')), 'scratch-vault')
  fs.copyFileSync(process.env.SCRATCH_VAULT_BIN, binary)
  const project = new Project(t, { binary })
  fs.rmSync(join(binary, '..'), { recursive: true })
  const { said, host } = await project.play([write('_probe.py', PY), bash('python _probe.py')])
  assert.deepEqual([said[1].trim(), warnings(said)], ['OK!', 1])
  assert.equal(host.stderr.match(/program was not found/g).length, 1)
})

test('with no usable scratch folder, the write lands with one warning', async t => {
  const project = new Project(t, { settings: { scratchRoot: '/dev/null/scratch' } })
  const { said } = await project.play([write('_probe.py', PY), bash('python _probe.py')])
  assert.deepEqual([said[1].trim(), warnings(said), project.litter()], ['OK!', 1, ['_probe.py']])
})

test("the next start settles a killed host's loans, and leaves what has changed", async t => {
  const project = new Project(t)
  once(t, project, 'started', () => signal(project, '--profile', 'SIGKILL'))
  const first = await project.play([
    write('_same.py', PY),
    write('_changed.py', PY),
    bash('cat _same.py _changed.py; touch started; sleep 60'),
  ], { mayFail: true })
  assert.equal(first.host.signal, 'SIGKILL')
  assert.deepEqual(project.litter(), ['_changed.py', '_same.py', 'started'])
  fs.appendFileSync(join(project.workspace, '_changed.py'), '# mine\n')

  await project.play([bash('rm started')])
  assert.deepEqual(project.litter(), ['_changed.py'])
})

test('a host that is too busy to read an answer does not blame the engine', async t => {
  const project = new Project(t)
  const { Client } = await import(join(project.root, 'plugin/shared/client.js'))
  const client = new Client()
  t.after(() => client.close())
  Object.assign(process.env, { DSH_HOME: project.home, HOME: project.home })
  await client.request('hello')
  const answer = client.request('hello', {}, { timeoutMs: 1000 })
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1500)
  assert.equal((await answer).protocol, 1)
})

test('an engine that was missing at the start is used, tools and all, once it is there', async t => {
  const binary = join(fs.mkdtempSync(join(process.env.PLAYGROUND, 'bin-')), 'scratch-vault')
  t.after(() => fs.rmSync(join(binary, '..'), { recursive: true }))
  fs.copyFileSync(process.env.SCRATCH_VAULT_BIN, binary)
  const project = new Project(t, { binary })
  fs.renameSync(binary, `${binary}.away`)
  const install = project.helper('install', `
    import fs from 'node:fs'
    export const apply = ctx => ctx.on('session/created', () => fs.renameSync('${binary}.away', '${binary}'))`)
  const { said } = await project.play([write('_probe.py', PY), call('scratch_list')], { patches: [install] })
  assert.deepEqual([JSON.parse(said[1]).count, project.litter()], [1, []])
})
