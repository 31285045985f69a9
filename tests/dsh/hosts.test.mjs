// The ways in which DSH can be set up and used.

import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { Project, patch } from './project.mjs'
import { PY, bash, call, edit, write } from './steps.mjs'

const IMPORTS = 'import shop\nprint("is", shop.RATE)\n'
const MAIN_JOB = [write('_probe.py', IMPORTS), edit('_probe.py', 'is', 'was'), bash('python _probe.py && touch "$DSH_SCRATCH/x"')]

async function doesMainJob(project, options) {
  const { said } = await project.play([...MAIN_JOB, bash('touch ../outside')], options)
  assert.equal(said[2].trim(), 'was 7')
  assert.deepEqual([project.litter(), project.records().length], [[], 2])
  return said[3]
}

test('with no sandbox', async t => {
  await doesMainJob(new Project(t), { sandbox: 'danger-full-access' })
})

test('with a scratchRoot of its own, which has awkward characters', async t => {
  const project = new Project(t)
  project.configure({ scratchRoot: join(project.root, "it's {{a}} 根") })
  assert.match(await doesMainJob(project), /Read-only file system/)
  assert.ok(project.records()[0].scratchPath.includes('根'))
})

test('where the sandbox cannot be wrapped, scripts are lent and run_script still runs', async t => {
  const project = new Project(t)
  const freeze = project.helper('freeze', `
    export const inject = ['sandbox']
    export function apply(ctx) {
      const real = ctx.sandbox[Symbol.for('cordis.original')]
      Object.defineProperty(real, 'confine', { value: Object.getPrototypeOf(real).confine, writable: false, configurable: true })
    }`)
  const { said } = await project.play([
    write('_probe.py', IMPORTS),
    bash('python _probe.py; ls "$DSH_SCRATCH"'),
    call('run_script', { language: 'python', code: IMPORTS, description: 'probe' }),
  ], { patches: [freeze] })
  assert.match(said[1], /^is 7[^]*No such file/)
  assert.equal(JSON.parse(said[2]).stdout, 'is 7\n')
  assert.deepEqual(project.litter(), [])
})

test('with no shell, run_script is not offered and the rest works', async t => {
  const project = new Project(t)
  const { tools, systemPrompt } = await project.play([write('_probe.py', PY)], { patches: [patch('no-shell')] })
  assert.deepEqual(tools.map(tool => tool.name).filter(name => /scratch|script/.test(name)).length, 6)
  assert.doesNotMatch(systemPrompt, /run_script/)
  assert.deepEqual([project.litter(), project.records().length], [[], 1])
})

test("a background job's loan lasts until it ends, and file tools keep it in step", async t => {
  const project = new Project(t)
  const { said } = await project.play([
    write('_watch.py', 'import time\nwhile "GO" + "!" not in open(__file__).read():\n    time.sleep(0.05)\nprint("saw it")  # wait\n'),
    { ...bash('python _watch.py', '', { run_in_background: true }), capture: { job: 'job (\\S+)' } },
    () => assert.ok(project.has('_watch.py')),
    bash('sleep 1'),
    edit('_watch.py', 'wait', 'GO!'),
    call('job_output', { job_id: '{{job}}', wait: true }),
    bash('ls'),
  ])
  assert.match(said[4], /saw it/)
  assert.doesNotMatch(said[5], /_watch/)
  assert.deepEqual(project.litter(), [])
})

test('in code mode the note reaches the model', async t => {
  const project = new Project(t)
  const code = `
    await tools.write({ file_path: '_probe.py', content: ${JSON.stringify(IMPORTS)} })
    const ran = await tools.bash({ command: 'python _probe.py', description: 'run' })
    return ran.stdout.text + (await tools.scratch_list({ limit: 5 })).count`
  const { said, userMessages } = await project.play([call('run_code', { code, description: 'probe' })], { env: { DSH_TOOLS_MODE: 'ptc' } })
  assert.match(said[0], /is 7(\n|\\n)1/)
  assert.match(userMessages.join('\n'), /\[scratch-vault\] _probe\.py/)
  assert.deepEqual(project.litter(), [])
})

test('a persistent shell is followed from where it opens, each time that it does', async t => {
  const project = new Project(t)
  const shell = command => call('bash', { command })
  const { said } = await project.play([
    write('tmp/one.py', PY),
    call('working_directory', { cd: 'tools' }),
    shell('cd ../tmp'),
    shell('python one.py'),
    shell('cd ../tools && echo "print(6 * 7)" > _probe.py'),
    shell('python _probe.py'),
    shell('exit'),
    shell('echo "print(7 * 7)" > _probe_2.py; python _probe_2.py'),
  ], { patches: [patch('persistent')] })
  assert.deepEqual([said[3], said[5], said[7]].map(result => result.split('\n')[0].trim()), ['OK!', '42', '49'])
  assert.deepEqual(project.records().map(record => record.path), ['tmp/one.py', 'tools/_probe.py', 'tools/_probe_2.py'])
  assert.deepEqual([project.litter(), project.has('tmp')], [[], false])
})

test('/scratch serves the person', async t => {
  const project = new Project(t)
  const keyboard = project.helper('keyboard', `
    export const inject = ['tools', 'commands']
    export function apply(ctx) {
      ctx.tools.register({
        name: 'type', description: 'types a command', parameters: { type: 'object', properties: {} },
        output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
        async execute({ line }, { agent, signal }) {
          const { result } = await ctx.commands.execute(agent, line, [], signal)
          return result.kind + ': ' + result.text
        },
      })
    }`)
  const { said } = await project.play([
    { ...write('_probe.py', PY), capture: { id: '"id":"([\\w-]+)' } },
    ...['/scratch', '/scratch promote {{id}} "tools/my report.py"', '/scratch show nothing'].map(line => call('type', { line })),
  ], { patches: [keyboard] })
  assert.match(said[1], /^success: _probe\.py is kept outside the workspace/)
  assert.match(said[2], /^success: Promoted/)
  assert.match(said[3], /^error: no vault entry/)
  assert.ok(project.has('tools/my report.py'))
})
