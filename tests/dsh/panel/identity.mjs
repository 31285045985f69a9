// A row is one file, whatever else has had its name.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import { join } from 'node:path'
import { eventually } from '../page.mjs'
import { bash, edit, write } from '../steps.mjs'

const DAY_MS = 86_400_000

/** The files of the vault that hold this text. */
function copiesOf(project, text) {
  const found = fs.readdirSync(join(project.home, 'scratch-vault'), { recursive: true, withFileTypes: true })
  return found.filter(it => it.isFile() && fs.readFileSync(join(it.parentPath, it.name), 'utf8').includes(text)).map(it => it.parentPath)
}

/** Dates a session's entries back. */
function age(project, sessionId, days) {
  const ledger = join(project.home, 'scratch-vault/index.jsonl')
  const earlier = time => new Date(Date.parse(time) - days * DAY_MS).toISOString()
  const aged = line => (line.includes(sessionId) ? line.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/, earlier) : line)
  fs.writeFileSync(`${ledger}.new`, fs.readFileSync(ledger, 'utf8').split('\n').map(aged).join('\n'))
  fs.renameSync(`${ledger}.new`, ledger)
}

export async function identity(t, web) {
  const { page, panel, project } = web
  await web.enter('identity')
  await web.fix(write('debug.py', 'print("A one")\n'), edit('debug.py', 'one', 'two'), edit('debug.py', 'two', 'three'))
  const first = await web.sessionId()
  await page.getByRole('treeitem', { name: /About identity/ }).waitFor()
  web.model.title = 'The later one'
  await web.newSession()
  await web.fix(
    write('debug.py', 'print("B")\n'),
    write('_login.py', 'PASSWORD = "hunter-one"\n'),
    write('_signup.py', 'PASSWORD = "hunter-two"\n'),
    bash('mv _signup.py shop/signup.py'),
    write('_token.py', 'PASSWORD = "hunter-three"\n'),
    write('shop/auth.py', 'import _token\n'),
  )
  const rowOf = title => panel.locator('.sv-turn').filter({ has: page.getByRole('heading', { name: title }) }).getByRole('listitem').filter({ hasText: 'debug.py' })
  const [older, newer] = [rowOf('About identity'), rowOf('The later one')]
  const choose = (label, number) => older.getByLabel(label, { exact: true }).selectOption({ index: number })

  await t.test("each group has its session's title, and each row its own expiry", async () => {
    age(project, first, 3)
    await page.getByRole('treeitem', { name: /About identity/ }).click()
    await eventually(async () => assert.equal(await web.sessionId(), first))
    await web.tab('Scratch').click()
    await panel.getByRole('button', { name: /^All sessions/ }).click()
    await newer.getByText('expires in 14 days').waitFor()
    await older.getByText('expires in 11 days').waitFor()
  })

  await t.test('the older row shows its own script, and compares any two of its revisions', async () => {
    await older.getByRole('button', { expanded: false }).click()
    await older.getByText('print("A three")').waitFor()
    await web.button('Changes', older).click()
    await older.getByRole('deletion').getByText('A two').waitFor()
    await choose('Compare with', 1)
    await older.getByRole('deletion').getByText('A one').waitFor()
    assert.equal(await older.getByRole('insertion').innerText(), '+print("A three")')
  })

  await t.test('the chosen revision is put back, and only its row changes', async () => {
    await choose('Revision', 1)
    await web.press('Put back revision 2 debug.py', older)
    await older.locator('.sv-tag', { hasText: 'Put back' }).waitFor()
    assert.deepEqual([web.read('debug.py'), await newer.locator('.sv-tag').innerText()], ['print("A two")\n', 'Set aside'])
  })

  await t.test("the person's own file is not overwritten, the row stays as it is, and the script can go beside it", async () => {
    web.write('_login.py', 'mine')
    await web.press('Put back _login.py')
    await web.says(/^Not done: another file is at _login\.py/)
    assert.equal(await web.row('_login.py').locator('.sv-tag').innerText(), 'Set aside')
    assert.equal(await web.button('Put back _login.py').count(), 1)
    await web.press('Put back beside it')
    await web.says('Put _login-2.py back in the workspace.')
    assert.deepEqual([web.read('_login.py'), web.read('_login-2.py')], ['mine', 'PASSWORD = "hunter-one"\n'])
  })

  await t.test('no copy of a script that stayed is hidden: it has a row with Delete, or there is none', async () => {
    assert.notDeepEqual(copiesOf(project, 'hunter-one'), [])
    for (const [secret, name] of [['hunter-one', '_login-2.py'], ['hunter-two', '_signup.py'], ['hunter-three', '_token.py']]) {
      if (copiesOf(project, secret).length === 0) continue
      await web.press(`Delete ${name}`)
      await web.button('Delete', page.getByRole('alertdialog')).click()
      await web.row(name).locator('[data-action="remove"]').waitFor({ state: 'detached' })
    }
    assert.deepEqual(copiesOf(project, 'hunter-'), [])
    assert.deepEqual(['_login-2.py', 'shop/signup.py', '_token.py'].filter(path => !project.has(path)), [])
  })
}
