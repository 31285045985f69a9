// What the engine is told of turns, subagents, folders and tools that it does not know.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { Project } from './project.mjs'
import { PY, bash, call, read, write } from './steps.mjs'

/** Registers tools that no DSH here has. Each runs a function of its arguments in the agent's folder. */
const standIns = (project, tools) => project.helper('stand-ins', `
  import fs from 'node:fs'
  export const inject = ['tools', 'workingDirectory']
  export function apply(ctx) {
    for (const [name, run] of Object.entries({ ${Object.entries(tools).map(([name, run]) => `${name}: ${run}`)} })) {
      ctx.tools.register({
        name, description: name, parameters: { type: 'object', properties: {} },
        output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
        execute: async (args, { agent }) => run(args, ctx.workingDirectory.get(agent.session)) ?? 'ok',
      })
    }
  }`)

test('a turn goes on until its subagent has finished, and only the person makes requests', async t => {
  const project = new Project(t)
  const requests = project.recordRequests()
  const parentIsSilent = Promise.withResolvers()
  const { said, subagents } = await project.play({
    steps: [
      write('_parent.py', PY),
      call('subagent', { description: 'help', prompt: 'CHILD: write _child.py', cwd: 'tools' }),
      parentIsSilent.resolve,
      'I have asked for help.',
      bash('python tools/_child.py'),
      'It is fixed.',
    ],
    subagents: { CHILD: [() => parentIsSilent.promise, bash('sleep 0.5; python ../_parent.py'), write('_child.py', PY)] },
  }, { prompt: 'Fix the cart.' })
  assert.deepEqual([subagents[0].results[0].result, said[2]], ['OK!\n', 'OK!\n'])
  assert.deepEqual(requests('prompt').map(({ text }) => text), ['Fix the cart.'])
  assert.deepEqual(requests('turnEnd').map(({ finalMessage }) => finalMessage), ['I have asked for help.\n\nIt is fixed.'])
  assert.equal(requests('turnEnd')[0].session.watched, false, 'nobody reads the output of this run')
  assert.deepEqual(project.litter(), [])
})

test('a job keeps its script past the end of the turn, and the turn that it starts has an empty prompt', async t => {
  const project = new Project(t)
  const requests = project.recordRequests()
  // Headless DSH would exit with the turn.
  const stay = project.helper('stay', `
    export const inject = ['subagents']
    export function apply(ctx) {
      const secondTurn = new Promise(end => ctx.on('session/event', (_, { type, data }) => type === 'turn/end' && data.turn === 2 && end()))
      ctx.subagents[Symbol.for('cordis.original')].waitForChildren = () => secondTurn
      ctx.on('session/event', (session, { type }) => type === 'turn/end' && process.getBuiltinModule('fs').writeFileSync(session.header.cwd + '/.git/ended', ''))
    }`)
  const command = 'until [ -e .git/ended ]; do sleep 0.1; done; cat _probe.py | python'
  const { said } = await project.play([
    write('_probe.py', PY),
    { ...bash(command, '', { timeoutMs: 200 }), capture: { job: 'background job ([\\w-]+)' } },
    'It is running.',
    call('job_output', { job_id: '{{job}}' }),
  ], { patches: [stay], prompt: 'Fix the cart.' })
  assert.match(said[2], /OK!/)
  assert.deepEqual(requests('prompt').map(({ text }) => text), ['Fix the cart.', ''])
  assert.deepEqual(requests('turnEnd').map(({ running }) => running), [[command], []])
  assert.deepEqual(project.litter(), [])
})

test('a turn that is stopped is ended too, with no final message', async t => {
  const project = new Project(t)
  const requests = project.recordRequests()
  const stop = project.helper('stop', `
    export function apply(ctx) {
      ctx.on('tools/result', ({ agent }) => agent.cancel({ kind: 'user' }))
    }`)
  const { host } = await project.play([write('_probe.py', PY), bash('true')], { patches: [stop], mayFail: true })
  assert.deepEqual(requests('turnEnd').map(({ finalMessage }) => finalMessage), [undefined])
  assert.match(host.stderr, /set aside.*_probe\.py/)
})

test('after a change of folder, file tools and run_script start there, even in a folder of redirected scripts', async t => {
  const project = new Project(t)
  const where = rest => call('run_script', { language: 'python', code: 'import os\nprint(os.getcwd())', description: 'probe', ...rest })
  const { said } = await project.play([
    write('tmp/one.py', PY),
    call('working_directory', { cd: 'tmp' }),
    bash('python one.py'),
    call('working_directory', { cd: '../tools' }),
    where(),
    where({ cwd: '../shop' }),
    write('_probe.py', PY),
    write('$DSH_SCRATCH/two.py', PY),
    bash('python $DSH_SCRATCH/two.py'),
  ])
  assert.deepEqual([said[2], said[8]].map(result => result.split('\n')[0]), ['OK!', 'OK!'])
  assert.deepEqual([said[4], said[5]].map(result => JSON.parse(result).stdout), ['tools', 'shop'].map(name => `${join(project.workspace, name)}\n`))
  assert.ok(project.records().some(it => it.originalPath === join(project.workspace, 'tools/_probe.py')))
  assert.deepEqual([project.litter(), project.has('tmp')], [[], false])
})

test("apply_patch and an MCP server's tool find held scripts, and what they make is seen", async t => {
  const project = new Project(t)
  const tools = standIns(project, {
    apply_patch: (_, folder) => {
      fs.appendFileSync(`${folder}/../_probe.py`, 'print(2)\n')
      fs.writeFileSync(`${folder}/_probe_2.py`, 'print(3)\n')
    },
    mcp__files__read: ({ files }) => fs.readFileSync(files[0].path, 'utf8'),
  })
  const input = '*** Begin Patch\n*** Update File: ../_probe.py\n@@\n+print(2)\n*** Add File: _probe_2.py\n+print(3)\n*** End Patch'
  const { said } = await project.play([
    write('_probe.py', PY),
    call('mcp__files__read', { files: [{ path: '{{workspace}}/_probe.py' }], limit: 3 }),
    call('working_directory', { cd: 'tools' }),
    call('apply_patch', { input }),
    read('../_probe.py'),
  ], { patches: [tools] })
  assert.equal(said[1], PY)
  assert.match(said[4], /"OK"[^]*print\(2\)/)
  assert.equal(project.records().find(record => record.path === 'tools/_probe_2.py').content, 'print(3)\n')
  assert.deepEqual(project.litter(), [])
})
