// Moving from the original plugin. A stand-in has its package name and its tool names.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { call, write } from '../dsh/steps.mjs'
import { DSH_TARBALL, Newcomer, download, put } from './newcomer.mjs'

const ORIGINAL = 'dsh-scratch-vault'
const OLD_VAULT = join(import.meta.dirname, '../../crates/vault/tests/fixtures/original-0.3')
const STAND_IN = `
export const inject = ['tools']
export function apply(ctx) {
  const names = ['list', 'show', 'promote', 'purge', 'import', 'status'].map(name => 'scratch_' + name)
  for (const name of ['run_script', ...names]) {
    ctx.tools.register({
      name,
      description: name,
      parameters: { type: 'object', properties: {} },
      output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
      execute: async () => 'the original answers',
    })
  }
}`

function standIn(user) {
  const folder = join(user.root, 'original')
  const dsh = { bundle: { patch: './patch.yml' } }
  put(join(folder, 'package.json'), { name: ORIGINAL, version: '0.3.2', type: 'module', main: 'index.js', dsh })
  put(join(folder, 'patch.yml'), `- insert: [{ id: scratch-vault, name: ${ORIGINAL} }]\n`)
  put(join(folder, 'index.js'), STAND_IN)
  return `link:${folder}`
}

async function assertWarned(user) {
  const { host, said } = await user.play([call('scratch_status')])
  assert.match(host.stderr, /original plugin is mounted too.*remove dsh-scratch-vault/)
  assert.equal(said[0], 'the original answers')
}

test("the original first: a warning; once it is removed, its vault and settings carry over", async t => {
  const user = new Newcomer(t)
  user.plugin('add', standIn(user))
  fs.cpSync(OLD_VAULT, user.vault, { recursive: true })
  put(join(user.vault, 'scratch-vault.json'), { retainDays: 3650, excludeGlobs: ['_mine.py'] })

  user.installArchive()
  assert.match(user.sh('scratch-vault init dsh'), /also loads dsh-scratch-vault/)
  await assertWarned(user)

  user.plugin('remove', ORIGINAL)
  const { host } = await user.probe([write('_mine.py', 'pass\n')])
  assert.doesNotMatch(host.stderr, /original plugin/)
  // It is another project's file, which the model's tools do not reach.
  const content = user.sh('scratch-vault show --raw 20260301090000-k3v9qa')
  assert.equal(content, fs.readFileSync(join(OLD_VAULT, 'entries/20260301090000-k3v9qa/script'), 'utf8'))
  assert.equal(user.litter(), '?? _mine.py\n')
})

test('the original second: a warning, and DSH still starts', async t => {
  const user = new Newcomer(t)
  user.plugin('add', download(DSH_TARBALL))
  user.plugin('add', standIn(user))
  await assertWarned(user)
  user.plugin('remove', ORIGINAL)
  await user.probe()
})
