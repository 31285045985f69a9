// The settings section.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import { eventually } from '../page.mjs'
import { PY, write } from '../steps.mjs'

const SETTINGS = '// mine\n{\n  "kinds": {\n    "log": "keep" // I read these\n  },\n  "maxVaultEntries": 5000 /* room */\n}\n'

export async function settings(t, web) {
  const { page, project } = web
  const file = () => fs.readFileSync(web.settingsFile, 'utf8')
  const values = async () => (await (await web.post('settings')).json()).values
  project.configure(SETTINGS)
  await web.enter('settings')
  const dialog = await web.openSettings()
  const days = dialog.getByLabel('Keep files for')

  await t.test('a refused value is said to be, and leaves the field', async () => {
    for (const [value, key] of [['-3', 'Enter'], ['99999', 'Escape']]) {
      await days.fill(value)
      await days.press(key)
      await dialog.getByText(new RegExp(`^Not done: .*retainDays.*${value}`)).waitFor()
      await eventually(async () => assert.equal(await days.inputValue(), '14'))
    }
    assert.equal(file(), SETTINGS)
  })

  await t.test("a change keeps the file's comments, and what was edited in it meanwhile", async () => {
    project.configure(SETTINGS.replace('"log"', '"patch": "keep",\n    "log"'))
    await dialog.getByLabel('Documents').selectOption('Set aside')
    await dialog.getByLabel('Images').selectOption('Leave alone')
    await dialog.getByRole('switch', { name: 'Tell me before' }).click()
    await eventually(async () => assert.equal((await values()).expiryNotice, false))
    assert.match(file(), /^\/\/ mine\n[^]*"log": "keep",? \/\/ I read these[^]*\/\* room \*\//)
    assert.deepEqual((await values()).kinds, { document: 'set-aside', image: 'keep', log: 'keep', patch: 'keep' })
    assert.equal(await dialog.getByLabel('Patches').inputValue(), 'keep')
  })

  await t.test('a number is saved when Escape closes the dialog', async () => {
    await days.fill('30')
    await days.press('Escape')
    await dialog.waitFor({ state: 'hidden' })
    await eventually(async () => assert.equal((await values()).retainDays, 30))
  })

  await t.test('with documents set aside, a row says why one was only pointed out', async () => {
    await web.fix(write('FIX_SUMMARY.md', '# Done\n'), write('ANALYSIS.md', '# Cart\n'))
    await web.tab('Scratch').click()
    await web.is('FIX_SUMMARY.md', 'Set aside')
    await web.is('ANALYSIS.md', 'Pointed out')
    await web.row('ANALYSIS.md').getByText('but that alone is not enough to move it').waitFor()
  })

  await t.test('the mode applies without a restart', async () => {
    await (await web.openSettings()).getByLabel('Mode').selectOption('Refuse')
    await eventually(() => assert.match(file(), /"deny"/))
    await page.keyboard.press('Escape')
    const session = web.model.sessions.get(await web.sessionId())
    const guidance = session.systemPrompt
    await web.turn('Fix the rounding.', [write('_denied.py', PY)])
    assert.match(session.calls.at(-1).result, /^Error: \[scratch-vault\]/)
    assert.notEqual(session.systemPrompt, guidance)
  })
}
