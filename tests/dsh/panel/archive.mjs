// Purposes, search, inline programs, deleted files and folders.

import assert from 'node:assert/strict'
import { eventually } from '../page.mjs'
import { bash, write } from '../steps.mjs'

const INLINE = `python - <<'EOF'\n${'# One line of a program that is long enough to be archived.\n'.repeat(4)}print("quokka")\nEOF`
const TRIAL = ['package.json', 'carts.json', 'lib/rates.json'].map(path => `tmp_repro/${path}`)

export async function archive(t, web) {
  const { panel, project } = web
  const found = async query => {
    await panel.getByRole('searchbox').fill(query)
    return panel.locator('.sv-path').allInnerTexts()
  }
  await web.enter('archive')
  web.write('my-notes.txt', 'Call the bank.\n')
  await web.fix(
    write('rates.py', '# scratch: compare the rounding of rates\nprint("wombat")\n'),
    bash('python rates.py --all'),
    bash(INLINE, '', { description: 'Count the open carts' }),
    bash(`mkdir -p tmp_repro/lib && for file in ${TRIAL.join(' ')}; do echo '{}' > $file; done`),
    bash('rm my-notes.txt'),
  )

  await t.test('the card tells of a file that the agent deleted, and its row puts it back', async () => {
    await web.card.getByText('1 file deleted by the agent').waitFor()
    await web.button('Show files', web.card).click()
    await web.is('my-notes.txt', 'Deleted by the agent')
    await web.press('Put back my-notes.txt')
    await web.is('my-notes.txt', 'Put back')
    assert.equal(web.read('my-notes.txt'), 'Call the bank.\n')
  })

  await t.test('a row has its purpose, and a script the command that last ran it', async () => {
    await web.row('rates.py').getByText('compare the rounding of rates').waitFor()
    await (await web.expand('rates.py')).getByText('python rates.py --all').waitFor()
  })

  await t.test('an inline program has a row', async () => {
    const row = panel.getByRole('listitem').filter({ hasText: 'Count the open carts' })
    await row.getByRole('button', { expanded: false }).click()
    await row.getByText('print("quokka")').waitFor()
  })

  await t.test('a folder is one row, which opens to its files and moves as one', async () => {
    await web.row('tmp_repro/').getByText('3 files').waitFor()
    assert.equal(await web.row(TRIAL[0]).count(), 0)
    await web.press('Set aside tmp_repro/')
    await web.is('tmp_repro/', 'Set aside')
    assert.equal(await (await web.expand('tmp_repro/')).getByRole('listitem').count(), 3)
    assert.equal(project.has('tmp_repro'), false)
    await web.press('Put back tmp_repro/')
    await web.is('tmp_repro/', 'Put back')
    assert.deepEqual(TRIAL.map(path => web.read(path)), ['{}\n', '{}\n', '{}\n'])
  })

  await t.test('the search goes by purpose and by content', async () => {
    for (const query of ['rounding', 'wombat']) await eventually(async () => assert.deepEqual(await found(query), ['rates.py']))
    await eventually(async () => assert.match(`${await found('quokka')}`, /^\(inline[^,]*$/))
  })
}
