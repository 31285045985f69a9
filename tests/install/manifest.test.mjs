// The repository's package.json must describe the same package as the one that the binary writes.

import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'

const ROOT = join(import.meta.dirname, '../..')
const ADAPTERS = 'crates/plugin/adapters'

const filesIn = folder => fs.readdirSync(folder, { recursive: true }).filter(name => fs.statSync(join(folder, name)).isFile())

test('the package from Git is the generated one, version included', t => {
  const out = fs.mkdtempSync(join(tmpdir(), 'manifest-'))
  t.after(() => fs.rmSync(out, { recursive: true }))
  execFileSync(process.env.SCRATCH_VAULT_BIN, ['dist', out], { env: { ...process.env, DSH_HOME: out } })

  const manifest = JSON.parse(fs.readFileSync(join(ROOT, 'package.json'), 'utf8'))
  const generated = fs.readFileSync(join(out, 'dsh/package.json'), 'utf8')
  assert.deepEqual({ ...manifest, files: ['dsh', 'shared', 'plugin/bin'] }, JSON.parse(generated.replaceAll('"./dsh/', `"./${ADAPTERS}/dsh/`)))

  const shipped = manifest.files.flatMap(folder => filesIn(join(ROOT, folder)).map(name => join(folder, name)))
  const embedded = filesIn(join(out, 'dsh')).filter(name => name !== 'package.json' && !name.startsWith('plugin')).map(name => join(ADAPTERS, name))
  assert.deepEqual(shipped.sort(), embedded.sort())
})
