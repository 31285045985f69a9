// The tab's controls, and who may use them.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import { eventually } from '../page.mjs'
import { bash, edit, write } from '../steps.mjs'

const HTML_NAME = `_probe_<img src=x onerror="document.title='run'">.py`
const HTML = '# <script>document.title = "run"</script><b>bold</b>\n'
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg=='

export async function tab(t, web) {
  const { page, panel, project } = web
  const settingsFile = () => fs.readFileSync(web.settingsFile, 'utf8')
  const settings = settingsFile()
  await web.enter('tab')
  await web.fix()

  await t.test('it says that it is loading, then that it is empty', async () => {
    const gate = Promise.withResolvers()
    await page.route(web.callUrl, route => gate.promise.then(() => route.continue()))
    await web.tab('Scratch').click()
    await panel.getByRole('progressbar').waitFor()
    gate.resolve()
    await web.says('Nothing set aside in this session')
    await page.unrouteAll({ behavior: 'wait' })
  })

  await t.test('it updates as a turn ends, with each reason, size and expiry', async () => {
    await web.fix(
      write('_probe.py', 'x = 1\nprint("old")\n'),
      edit('_probe.py', 'old', 'new'),
      write(HTML_NAME, HTML),
      bash(`for n in a b c; do echo > _$n.py; done; echo ${PIXEL} | base64 -d > debug_screenshot.png`),
      ...['FIX_SUMMARY.md', 'TEST_RESULTS.md', 'IMPLEMENTATION_SUMMARY.md'].map(path => write(path, '# Done\n')),
    )
    await web.is('FIX_SUMMARY.md', 'Pointed out')
    assert.match(await web.row('_probe.py').innerText(), /Set aside\s+2 revisions · 19 B · expires in 14 days\s+\w+ \w+/)
  })

  await t.test('a file, its revisions and an image can be read', async () => {
    const row = await web.expand('_probe.py')
    await row.getByText('print("new")').waitFor()
    await row.getByLabel('Revision', { exact: true }).selectOption({ index: 1 })
    await row.getByText('print("old")').waitFor()
    await row.getByLabel('Revision', { exact: true }).selectOption({ index: 0 })
    await web.button('Changes', row).click()
    assert.deepEqual([await row.getByRole('deletion').innerText(), await row.getByRole('insertion').innerText()], ['-print("old")', '+print("new")'])
    await (await web.expand('FIX_SUMMARY.md')).getByText('# Done').waitFor()
    const image = (await web.expand('debug_screenshot.png')).getByRole('img')
    assert.equal(await image.evaluate(it => it.decode().then(() => it.naturalWidth)), 1)
  })

  await t.test('a name and a content that are HTML stay text', async () => {
    const row = await web.expand(HTML_NAME)
    assert.equal(await row.getByRole('region').textContent(), HTML)
    await web.press(`Delete ${HTML_NAME}`)
    await page.getByRole('heading', { name: `Delete ${HTML_NAME}?` }).waitFor()
    await web.button('Cancel').click()
    assert.equal(await panel.locator('script, b, img[src="x"]').count(), 0)
    assert.notEqual(await page.title(), 'run')
  })

  await t.test('without the cookie, or from another origin, nothing is served', async () => {
    const body = JSON.stringify({ method: 'saveSettings', params: { values: { retainDays: 1 } } })
    assert.equal((await fetch(web.callUrl, { method: 'POST', body })).status, 401)
    assert.equal((await fetch(new URL('panel/tab.js', web.callUrl))).status, 401)
    assert.equal((await page.request.post(web.callUrl, { data: body, headers: { origin: 'http://example.test' } })).status(), 403)
    assert.equal(settingsFile(), settings)
  })

  await t.test('the page chooses neither the method, the workspace nor a file that was not judged', async () => {
    assert.equal((await web.post('command', { line: 'purge --apply' })).status(), 400)
    assert.equal((await web.post('readFile', { name: 'shop/cart.py' })).status(), 422)
    const { turns } = await (await web.post('history', { session: { id: 'other', workspace: project.root } })).json()
    assert.notEqual(turns.length, 0)
  })

  await t.test('a read-only session can change nothing', async () => {
    await web.type('/permission read-only')
    await web.says('This session is read-only')
    assert.equal(await panel.getByRole('button', { name: /^(Keep|Put|Set|Pin|Delete|Undo)/ }).count(), 0)
    const params = { names: ['_a.py', 'FIX_SUMMARY.md'], values: { retainDays: 1 }, session: { readOnly: false } }
    for (const method of ['putBack', 'pin', 'unpin', 'remove', 'setAside', 'undo', 'redo', 'saveSettings']) {
      assert.match((await (await web.post(method, params)).json()).error, /read-only/, method)
    }
    assert.deepEqual([project.has('_a.py'), project.has('FIX_SUMMARY.md'), settingsFile()], [false, true, settings])
    await web.type('/permission workspace-write')
  })

  await t.test('Put back restores a file, and Keep stops its being pointed out', async () => {
    await web.press('Put back _probe.py')
    await web.is('_probe.py', 'Put back')
    assert.equal(web.read('_probe.py'), 'x = 1\nprint("new")\n')
    await web.press('Keep TEST_RESULTS.md')
    await web.is('TEST_RESULTS.md', 'Kept')
    assert.doesNotMatch(web.cli('tidy', '--json'), /TEST_RESULTS/)
  })

  await t.test('a pinned file does not expire, and cannot be deleted', async () => {
    await web.press('Pin _a.py')
    await web.row('_a.py').getByText('· pinned').waitFor()
    assert.equal(await web.button('Delete _a.py').count(), 0)
    await web.press('Unpin _a.py')
    await web.row('_a.py').getByText('expires in').waitFor()
  })

  await t.test('by keyboard: arrows move, Enter opens, and Delete asks first', async () => {
    const focused = () => page.evaluate(() => globalThis.document.activeElement.ariaLabel ?? globalThis.document.activeElement.innerText.split('\n')[0])
    const keys = async (...names) => {
      for (const name of names) await page.keyboard.press(name)
    }
    const isArchived = () => web.cli('list').includes('_b.py')
    await web.row('_a.py').getByRole('button').first().focus()
    await keys('ArrowDown', 'Enter')
    await web.row('_b.py').getByRole('region').waitFor()
    await keys('Tab', 'Tab', 'Tab', 'Enter')
    await eventually(async () => assert.equal(await focused(), 'Cancel'))
    await keys('Escape')
    await page.getByRole('alertdialog', { includeHidden: true }).waitFor({ state: 'detached' })
    assert.deepEqual([await focused(), isArchived()], ['Delete _b.py', true])
    await keys('Enter')
    await eventually(async () => assert.equal(await focused(), 'Cancel'))
    await keys('Tab', 'Enter')
    await web.row('_b.py').waitFor({ state: 'detached' })
    assert.equal(isArchived(), false)
    await eventually(async () => assert.equal(await focused(), '_c.py'))
  })

  await t.test('files that were pointed out are set aside, one or all, and a double click counts once', async () => {
    await web.press('Set aside debug_screenshot.png')
    await web.is('debug_screenshot.png', 'Set aside')
    // The second half of the click comes when Undo has taken the button's place.
    await web.press('Set 2 aside')
    await web.says('Set 2 files aside.')
    const sent = []
    page.on('request', request => request.url() === web.callUrl && sent.push(request.postDataJSON().method))
    await web.button('Undo', web.group('FIX_SUMMARY.md')).hover()
    await page.mouse.down({ clickCount: 2 })
    await page.mouse.up({ clickCount: 2 })
    await eventually(() => assert.ok(sent.includes('history')))
    assert.equal(sent.includes('undo'), false)
    assert.deepEqual(['debug_screenshot.png', 'FIX_SUMMARY.md', 'IMPLEMENTATION_SUMMARY.md'].filter(path => project.has(path)), [])
  })

  await t.test('Undo brings back a batch or a turn, and Redo takes that back', async () => {
    await web.press('Undo', web.group('FIX_SUMMARY.md'))
    await web.is('FIX_SUMMARY.md', 'Put back')
    assert.deepEqual([web.read('IMPLEMENTATION_SUMMARY.md'), project.has('_a.py')], ['# Done\n', false])
    await web.press('Redo')
    await web.is('FIX_SUMMARY.md', 'Set aside')
    assert.equal(project.has('IMPLEMENTATION_SUMMARY.md'), false)
    await web.press('Undo', web.group('_c.py'))
    await web.is('_c.py', 'Put back')
    assert.deepEqual([project.has('_a.py'), project.has('_b.py'), web.read(HTML_NAME)], [true, false, HTML])
  })

  await t.test('it follows the dark theme and fits a narrow window, where the last row opens clear of the message box', async () => {
    const lightness = () => panel.evaluate(it => Number(/\d+/.exec(globalThis.getComputedStyle(it).color)))
    assert.ok((await lightness()) < 60)
    await page.emulateMedia({ colorScheme: 'dark' })
    await eventually(async () => assert.ok((await lightness()) > 200))
    await page.setViewportSize({ width: 380, height: 720 })
    const sticksOut = it => [...it.querySelectorAll('button, input, .sv-path')].filter(part => part.getBoundingClientRect().right > 380).length
    await eventually(async () => assert.equal(await panel.evaluate(sticksOut), 0))
    const last = panel.getByRole('listitem').last()
    for (const open of await last.getByRole('button', { expanded: true }).all()) await open.click()
    await last.getByRole('button', { expanded: false }).click()
    await eventually(async () => {
      const [text, box] = [await last.locator('pre, img').boundingBox(), await page.locator('[data-composer-card]').boundingBox()]
      assert.ok(text.y + text.height <= box.y, 'the text lies behind the message box')
    })
  })
}
