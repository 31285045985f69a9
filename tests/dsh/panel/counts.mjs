// Rows and counts follow the disk, and buttons act on what they say.

import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { eventually } from '../page.mjs'
import { PY, bash, write } from '../steps.mjs'

export async function counts(t, web) {
  const { panel, project } = web
  const search = panel.getByRole('searchbox')
  await web.enter('counts')
  await web.fix(...['_tax_a.py', '_tax_b.py', '_other.py'].map(path => write(path, PY)), bash('for n in $(seq 100 232); do echo "# Done" > FIX_SUMMARY_$n.md; done'))
  await web.tab('Scratch').click()

  await t.test('rows come a page at a time, and a button counts them all', async () => {
    await web.button('Set 133 aside').waitFor()
    assert.equal(await panel.getByRole('listitem').count(), 100)
    await web.press('Show more (36 left)')
    await eventually(async () => assert.equal(await panel.getByRole('listitem').count(), 136))
  })

  await t.test('an open file shows an edit that keeps its size', async () => {
    const row = await web.expand('FIX_SUMMARY_100.md')
    await row.getByText('# Done').waitFor()
    web.write('FIX_SUMMARY_100.md', '# Mine\n')
    await row.getByText('# Mine').waitFor()
  })

  await t.test('a file that was committed is no longer pointed out', async () => {
    execFileSync('sh', ['-c', 'git add FIX_SUMMARY_100.md && git commit -qm keep'], { cwd: project.workspace })
    await web.button('Set 132 aside').waitFor()
    assert.equal(await web.row('FIX_SUMMARY_100.md').count(), 0)
  })

  await t.test('during a search, only what it shows is put back', async () => {
    await search.fill('_TAX_')
    await web.press('Put 2 back')
    await web.is('_tax_b.py', 'Put back')
    assert.deepEqual(['_tax_a.py', '_tax_b.py', '_other.py'].map(path => project.has(path)), [true, true, false])
    assert.equal(await web.button('Undo', panel).count(), 0)
    await search.fill('zzyzx')
    await web.says('No file matches')
  })

  await t.test('what the command line imported is there too', async () => {
    web.write('_old.py', PY)
    web.cli('import', '_old.py')
    await search.fill('_old')
    await web.press('Put back _old.py')
    await eventually(() => assert.equal(web.read('_old.py'), PY))
  })
}
