// Plays each scenario in the real DSH without and with the plugin. Every result, file, folder, index entry and commit
// must be the same, but for the scratch files: those must be out of the workspace, and in the vault byte for byte.

import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { join, parse, relative } from 'node:path'
import { test } from 'node:test'
import { Project, patch } from './project.mjs'
import awkward from './scenarios/awkward.mjs'
import everyday from './scenarios/everyday.mjs'
import moving from './scenarios/moving.mjs'
import powershell from './scenarios/powershell.mjs'
import { bash, pwsh } from './steps.mjs'

const isBytecode = path => path.endsWith('.pyc')
const readIfThere = path => (fs.existsSync(path) ? fs.readFileSync(path, 'utf8') : undefined)

/** Each path outside `.git` with what it is, and Git's own lists. Bytecode holds paths and times, so only its name counts. */
function snapshot(workspace) {
  const describe = (entry, path) => {
    if (entry.isDirectory()) return 'folder'
    if (entry.isSymbolicLink()) return `link to ${fs.readlinkSync(path)}`
    return isBytecode(path) ? 'bytecode' : `${(fs.statSync(path).mode & 0o777).toString(8)} ${fs.readFileSync(path, 'latin1')}`
  }
  const tree = fs.readdirSync(workspace, { recursive: true, withFileTypes: true })
    .map(entry => [entry, join(entry.parentPath, entry.name)])
    .filter(([, path]) => !relative(workspace, path).startsWith('.git/'))
    .map(([entry, path]) => [relative(workspace, path), describe(entry, path)])
  const git = (...args) => execFileSync('git', [...args, '-z'], { cwd: workspace, encoding: 'utf8' }).split('\0')
  return {
    tree,
    index: git('ls-files', '--stage'),
    commit: git('ls-tree', '-r', 'HEAD', '--full-tree').sort(),
    excluded: readIfThere(join(workspace, '.git/info/exclude')) ?? '',
  }
}

/** A result without the plugin's note, and without what differs from run to run. */
function normalise(result, { root, workspace }) {
  return result.split('[scratch-vault]')[0]
    .replace(/\/[\w./-]*\/dsh-scratch-\d+\/[\w-]+\/workspace/g, workspace)
    .replaceAll(`${workspace}/`, '')
    .replaceAll(root, '<root>')
    .replace(/ in [\d.]+s/g, ' in <time>')
    .replace(/bash-[\da-f]{16}/g, '<job>')
    .replace(/^=+ | =+$/gm, '')
    .trimEnd()
}

/** The scenarios share a session, in which a held test or a script's folder would show in later ones. */
function cleanUp(scratch, shell) {
  const visible = scratch.filter(path => /^test_|\//.test(path))
  return visible.length > 0 ? [shell(`rm -f ${visible.join(' ')}`)] : []
}

async function playAll(t, scenarios, { shell = bash, ...options }) {
  const project = new Project(t)
  const { workspace } = project
  const runs = scenarios.map(() => ({ written: {} }))
  const steps = scenarios.flatMap(({ steps, files, scratch }, i) => {
    // A scenario may delete its script, so the last text seen is the one that the vault must have.
    const look = () => scratch.forEach(path => (runs[i].written[path] = readIfThere(join(workspace, path)) ?? runs[i].written[path]))
    const finish = () => Object.assign(runs[i], snapshot(workspace))
    return [() => project.reset(files), ...steps.flatMap(step => [step, look]), finish, ...cleanUp(scratch, shell)]
  })
  // PowerShell complains of a temporary folder that the sandbox hides.
  const env = shell === pwsh ? { TMPDIR: fs.mkdtempSync(join(project.root, 'temp')) } : {}
  const { said } = await project.play(steps, { ...options, env })
  const archived = Object.fromEntries(project.records().map(({ path, content }) => [path, content]))
  // A script that the review keeps in the workspace leaves the vault.
  for (const path of scenarios.at(-1).scratch) archived[path] ??= readIfThere(join(workspace, path))
  return scenarios.map(({ steps, scratch }, i) => {
    const results = said.splice(0, steps.length + cleanUp(scratch, shell).length)
    return { ...runs[i], archived, results: results.map(result => normalise(result, project)) }
  })
}

/** The tree as it would be had the scratch files, their bytecode and the folders that hold nothing else never been made. */
function withoutScratch(tree, scratch) {
  const isBytecodeOf = (path, { dir, name }) => isBytecode(path) && path.startsWith(join(dir, '__pycache__', `${name}.`))
  const isScratch = path => scratch.some(file => path === file || isBytecodeOf(path, parse(file)))
  const files = tree.filter(([, what]) => what !== 'folder').map(([path]) => path)
  const holdsOnlyScratch = folder => {
    const inside = [...files, ...scratch].filter(path => path.startsWith(`${folder}/`))
    return inside.length > 0 && inside.every(isScratch)
  }
  return tree.filter(([path]) => !isScratch(path) && !holdsOnlyScratch(path))
}

function compare({ steps, scratch }, off, on) {
  for (const [i, { expect = '', reject }] of steps.entries()) {
    assert.ok(off.results[i].includes(expect), `without the plugin, step ${i + 1} lacks "${expect}": ${off.results[i]}`)
    assert.ok(expect || !off.results[i].startsWith('Error'), `without the plugin, step ${i + 1} fails: ${off.results[i]}`)
    const expected = off.results[i].split('\n').filter(line => !(reject && line.includes(reject)))
    assert.deepEqual(on.results[i].split('\n'), expected)
  }
  // A cache may be missing, but none may be added.
  const tree = Object.fromEntries(on.tree)
  const expectedTree = withoutScratch(off.tree, scratch).filter(([path]) => path in tree || !path.includes('__pycache__'))
  assert.deepEqual(tree, Object.fromEntries(expectedTree))
  const isReal = line => !scratch.includes(line.split('\t')[1])
  assert.deepEqual([on.index, on.commit, on.excluded], [off.index.filter(isReal), off.commit.filter(isReal), off.excluded])
  for (const path of scratch) {
    assert.equal(typeof off.written[path], 'string', `${path} was never seen without the plugin`)
    assert.equal(on.archived[path], off.written[path], `${path} in the vault`)
  }
}

function transparent(name, all, options) {
  const scenarios = all.map((scenario, i) => JSON.parse(JSON.stringify(scenario).replaceAll('§', i + 1)))
  test(name, async t => {
    const [off, on] = await Promise.all([false, true].map(plugin => playAll(t, scenarios, { ...options, plugin })))
    for (const [i, scenario] of scenarios.entries()) await t.test(scenario.name, () => compare(scenario, off[i], on[i]))
  })
}

transparent('everyday bash', everyday)
transparent('awkward bash', awkward, { patches: [patch('more-tools')] })
transparent('folders, jobs and deliverables', moving, { patches: [patch('more-tools')] })
transparent('PowerShell', powershell, { shell: pwsh, patches: [patch('pwsh')] })
