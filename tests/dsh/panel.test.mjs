// The card, the tab and the settings section, in real Chromium and the real DSH. The parts share one host and one
// page. Each has a workspace of its own, so that `--test-name-pattern` can run it alone; its steps run in order.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import { join } from 'node:path'
import { after, before, test } from 'node:test'
import { PanelPage } from './panel-page.mjs'
import { archive } from './panel/archive.mjs'
import { counts } from './panel/counts.mjs'
import { failures } from './panel/failures.mjs'
import { identity } from './panel/identity.mjs'
import { line } from './panel/line.mjs'
import { settings } from './panel/settings.mjs'
import { tab } from './panel/tab.mjs'
import { Project } from './project.mjs'

const web = new PanelPage()
const cleanUps = []

before(async () => {
  const project = new Project({ after: cleanUp => cleanUps.push(cleanUp) }, { settings: {} })
  // The engine starts only while this copy is there.
  const binary = join(project.root, 'scratch-vault')
  fs.copyFileSync(process.env.SCRATCH_VAULT_BIN, binary)
  await web.open(project, { binary })
})

after(async () => {
  await web.stop()
  cleanUps.forEach(cleanUp => cleanUp())
})

for (const part of [line, tab, identity, counts, archive, failures, settings]) {
  test(`the panel: ${part.name}`, async t => {
    await web.page.setViewportSize({ width: 1100, height: 720 })
    await part(t, web)
    assert.deepEqual(web.errors.splice(0), [])
  })
}
