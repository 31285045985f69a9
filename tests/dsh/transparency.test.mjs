// Plays each scenario in the real DSH without and with the plugin. The results and the real files must be the same,
// and the scratch files must be in the vault and not in the workspace.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import { join, relative } from 'node:path'
import { test } from 'node:test'
import { Project, patch } from './project.mjs'
import awkward from './scenarios/awkward.mjs'
import everyday from './scenarios/everyday.mjs'
import powershell from './scenarios/powershell.mjs'

/** Each file but Git's and the project's own bytecode, as its executable bit and content. */
function snapshot(workspace) {
  const paths = fs.readdirSync(workspace, { recursive: true, withFileTypes: true })
    .filter(entry => !entry.isDirectory()).map(entry => relative(workspace, join(entry.parentPath, entry.name)))
  const describe = path => `${fs.statSync(join(workspace, path)).mode & 0o100} ${fs.readFileSync(join(workspace, path), 'latin1')}`
  return Object.fromEntries(paths.filter(path => !/^(\.git|shop\/__pycache__)\//.test(path)).map(path => [path, describe(path)]))
}

async function playAll(t, scenarios, options) {
  const project = new Project(t)
  const trees = []
  const steps = scenarios.flatMap(({ steps, files }) => [() => project.reset(files), ...steps, () => trees.push(snapshot(project.workspace))])
  const { said } = await project.play(steps, { env: { PYTHONDONTWRITEBYTECODE: '1' }, ...options })
  const archived = project.records().map(record => record.path)
  return scenarios.map(({ steps }, i) => ({ results: said.splice(0, steps.length), tree: trees[i], archived }))
}

const outcome = result => (result.startsWith('Error') ? 'error' : (/\[exit code: \d+\]/.exec(result)?.[0] ?? 'success'))

function compare({ steps, scratch }, off, on) {
  for (const [i, { expect = '', reject }] of steps.entries()) {
    const result = on.results[i].split('[scratch-vault]')[0]
    assert.ok(off.results[i].includes(expect), `without the plugin, step ${i + 1} lacks "${expect}": ${off.results[i]}`)
    assert.ok(expect || outcome(off.results[i]) !== 'error', `without the plugin, step ${i + 1} fails: ${off.results[i]}`)
    assert.ok(result.includes(expect) && !(reject && result.includes(reject)), `step ${i + 1}: ${on.results[i]}`)
    assert.equal(outcome(on.results[i]), outcome(off.results[i]), `step ${i + 1}: ${on.results[i]}`)
  }
  assert.deepEqual(on.tree, Object.fromEntries(Object.entries(off.tree).filter(([path]) => !scratch.includes(path))))
  assert.deepEqual(scratch.filter(path => !on.archived.includes(path)), [], 'not in the vault')
}

function transparent(name, all, options) {
  const scenarios = all.map((scenario, i) => JSON.parse(JSON.stringify(scenario).replaceAll('§', i + 1)))
  test(name, async t => {
    const [off, on] = await Promise.all([false, true].map(plugin => playAll(t, scenarios, { ...options, plugin })))
    for (const [i, scenario] of scenarios.entries()) await t.test(scenario.name, () => compare(scenario, off[i], on[i]))
  })
}

transparent('everyday bash', everyday)
transparent('awkward bash', awkward)
transparent('PowerShell', powershell, { patches: [patch('pwsh')] })
