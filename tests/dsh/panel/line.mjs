// The line at the end of a turn, and the answers of `/scratch`.

import assert from 'node:assert/strict'
import { eventually } from '../page.mjs'
import { PY, write } from '../steps.mjs'

const SCRIPTS = ['debug_cart.py', 'reproduce_issue.py', 'verify_fix.py']
const REPORTS = ['FIX_SUMMARY.md', 'IMPLEMENTATION_SUMMARY.md', 'TEST_RESULTS.md']

/** The names that lie whole within the card, and the card within the window. */
const readableNames = card => card.evaluate(it => {
  const right = Math.min(it.getBoundingClientRect().right, globalThis.innerWidth)
  const isWhole = name => name.getBoundingClientRect().right <= right && name.scrollWidth <= name.clientWidth
  return [...it.querySelectorAll('code')].filter(isWhole).map(name => name.textContent).sort()
})

export async function line(t, web) {
  const { page, project, card, dock } = web
  await web.enter('line')

  await t.test('a command is answered in a new session, before any message', async () => {
    web.write('nul', '')
    await web.type('/scratch tidy --apply')
    await dock.getByText(/nul/).first().waitFor()
    assert.equal(project.has('nul'), false)
    await web.type('/scratch show nothing.py')
    await dock.getByRole('alert').getByText(/nothing\.py/).waitFor()
  })

  await t.test('the card has every name, at 1,280 and at 390 px, and the turn can still be branched from', async () => {
    await web.fix(...SCRIPTS.map(path => write(path, PY)), ...REPORTS.map(path => write(path, '# Done\n')))
    await card.getByText('3 files set aside').waitFor()
    await card.getByText('3 files pointed out').waitFor()
    assert.deepEqual([await web.button('Branch into a new conversation').isEnabled(), await dock.count()], [true, 0])
    for (const width of [390, 1280]) {
      await page.setViewportSize({ width, height: 720 })
      await eventually(async () => assert.deepEqual(await readableNames(card), [...REPORTS, ...SCRIPTS]))
    }
  })

  await t.test('its Undo puts the files back, and its Redo sets them aside again', async () => {
    await web.button('Undo', card).click()
    await card.getByText('Put back', { exact: true }).waitFor()
    assert.deepEqual(SCRIPTS.map(path => web.read(path)), [PY, PY, PY])
    await card.locator('[aria-busy="false"]').waitFor()
    await web.button('Redo', card).click()
    await web.button('Undo', card).waitFor()
    assert.deepEqual(SCRIPTS.filter(path => project.has(path)), [])
  })

  await t.test('the card and the tab speak both written forms of Chinese', async () => {
    const other = await web.newPage({ locale: 'zh-CN' })
    await other.getByRole('treeitem', { name: /About line/ }).click()
    const row = other.getByRole('listitem').filter({ hasText: 'debug_cart.py' }).filter({ hasText: '已收起' })
    await other.getByText('已收起 3 个文件').waitFor()
    await web.button('查看文件', other).click()
    await row.getByText(/名称像|智能体/).waitFor()
    await other.evaluate(() => Object.defineProperty(navigator, 'languages', { value: ['zh-TW'] }))
    await other.getByRole('tab').first().click()
    await other.getByText('已收起 3 個檔案').waitFor()
    await other.getByRole('tab').last().click()
    await row.getByText(/名稱像|代理程式/).waitFor()
    await other.close()
  })

  await t.test('the card leads to the tab, where a command is answered too', async () => {
    await web.button('Show files', card).click()
    await web.is('debug_cart.py', 'Set aside')
    await web.row('FIX_SUMMARY.md').getByText('but the settings only point out files of this kind').waitFor()
    await web.type('/scratch keep debug_cart.py')
    await dock.getByText(/debug_cart\.py/).waitFor()
    await web.is('debug_cart.py', 'Put back')
    await web.button('Dismiss', dock).click()
    await dock.waitFor({ state: 'detached' })
  })

  await t.test('a longer answer keeps its lines', async () => {
    await web.tab('Chat').click()
    await web.type('/scratch list')
    const top = async path => (await card.locator('pre').getByText(path).boundingBox()).y
    assert.notEqual(await top('verify_fix.py'), await top('reproduce_issue.py'))
    assert.equal(await dock.count(), 0)
  })
}
