// The panel and the settings section, in real Chromium and the real DSH. The tests share one host, and run in order.

import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { eventually } from './page.mjs'
import { PanelPage } from './panel-page.mjs'
import { Project } from './project.mjs'
import { PY, bash, edit, write } from './steps.mjs'

const HTML_NAME = `_probe_<img src=x onerror="document.title='run'">.py`
const HTML = '# <script>document.title = "run"</script><b>bold</b>\n'
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg=='
const SETTINGS = '// mine\n{\n  "kinds": {\n    "log": "keep" // I read these\n  },\n  "maxVaultEntries": 5000 /* room */\n}\n'

test('the panel', async t => {
  const web = new PanelPage()
  t.after(() => web.stop())
  const project = new Project(t, { settings: SETTINGS })
  // The engine starts only while this copy is there.
  const binary = join(project.root, 'scratch-vault')
  fs.copyFileSync(process.env.SCRATCH_VAULT_BIN, binary)
  await web.open(project, { binary })
  const { page, panel } = web
  const press = name => web.button(name, panel).click()
  const says = text => panel.getByText(text).first().waitFor()
  const is = (path, state) => web.row(path).locator('.sv-tag', { hasText: state }).first().waitFor()
  const contentOf = path => fs.readFileSync(join(project.workspace, path), 'utf8')
  const settingsFile = () => fs.readFileSync(join(project.home, 'scratch-vault/scratch-vault.json'), 'utf8')
  const cli = (...args) => execFileSync(process.env.SCRATCH_VAULT_BIN, args, { cwd: project.workspace, env: web.cliEnv })
  const fix = number => write(`shop/fix_${number}.py`, PY)
  const callUrl = new URL('/api/scratch-vault/call', web.address).href
  const post = (method, params) => page.request.post(callUrl, { data: { method, params, sessionId: [...web.model.sessions.keys()][0] } })

  await t.test('the line shows after the turn, which can still be branched from', async () => {
    await web.turn('Fix the cart.', [fix(1), write('_first.py', PY)])
    await page.getByText('1 file set aside (/scratch undo): _first.py').waitFor()
    assert.ok(await web.button('Branch into a new conversation').isEnabled())
    await web.type('/scratch undo')
    await eventually(() => assert.equal(contentOf('_first.py'), PY))
    fs.rmSync(join(project.workspace, '_first.py'))
    cli('rm', '--yes', '_first.py')
  })

  await t.test('it says that it is loading, then that it is empty', async () => {
    const gate = Promise.withResolvers()
    await page.route(callUrl, route => gate.promise.then(() => route.continue()))
    await web.tab('Scratch').click()
    await panel.getByRole('progressbar').waitFor()
    gate.resolve()
    await says('Nothing set aside in this session')
    await page.unrouteAll({ behavior: 'wait' })
  })

  await t.test('it updates as a turn ends, with each reason, size and expiry', async () => {
    await web.turn('Fix the tax too.', [
      fix(2),
      write('_probe.py', 'x = 1\nprint("old")\n'),
      edit('_probe.py', 'old', 'new'),
      write(HTML_NAME, HTML),
      bash(`for n in a b c d; do echo > _$n.py; done; echo ${PIXEL} | base64 -d > debug_screenshot.png`),
      ...['FIX_SUMMARY.md', 'TEST_RESULTS.md', 'IMPLEMENTATION_SUMMARY.md'].map(path => write(path, '# Done\n')),
    ])
    await is('FIX_SUMMARY.md', 'Looks like litter')
    assert.match(await web.row('_probe.py').innerText(), /Set aside\s+19 B · 2 revisions · expires in 14 days\s+\w+ \w+/)
  })

  await t.test('a file, its revisions and an image can be read', async () => {
    const row = await web.expand('_probe.py')
    await row.getByText('print("new")').waitFor()
    await row.getByLabel('Revision').selectOption({ index: 1 })
    await row.getByText('print("old")').waitFor()
    await row.getByLabel('Revision').selectOption({ index: 0 })
    await web.button('Changes', row).click()
    assert.deepEqual([await row.getByRole('deletion').innerText(), await row.getByRole('insertion').innerText()], ['-print("old")', '+print("new")'])
    await (await web.expand('FIX_SUMMARY.md')).getByText('# Done').waitFor()
    const image = (await web.expand('debug_screenshot.png')).getByRole('img')
    assert.equal(await image.evaluate(it => it.decode().then(() => it.naturalWidth)), 1)
  })

  await t.test('a name and a content that are HTML stay text', async () => {
    const row = await web.expand(HTML_NAME)
    assert.equal(await row.getByRole('region').textContent(), HTML)
    await press(`Delete ${HTML_NAME}`)
    await page.getByRole('heading', { name: `Delete ${HTML_NAME}?` }).waitFor()
    await web.button('Cancel').click()
    assert.equal(await panel.locator('script, b, img[src="x"]').count(), 0)
    assert.notEqual(await page.title(), 'run')
  })

  await t.test('without the cookie, or from another origin, nothing is served', async () => {
    const body = JSON.stringify({ method: 'saveSettings', params: { values: { retainDays: 1 } } })
    assert.equal((await fetch(callUrl, { method: 'POST', body })).status, 401)
    assert.equal((await fetch(new URL('panel/tab.js', callUrl))).status, 401)
    assert.equal((await page.request.post(callUrl, { data: body, headers: { origin: 'http://example.test' } })).status(), 403)
    assert.equal(settingsFile(), SETTINGS)
  })

  await t.test('the page chooses neither the method, the workspace nor a file that was not judged', async () => {
    assert.equal((await post('command', { line: 'purge --apply' })).status(), 400)
    assert.equal((await post('readFile', { name: 'shop/cart.py' })).status(), 422)
    const { turns } = await (await post('history', { session: { id: 'other', workspace: project.root } })).json()
    assert.notEqual(turns.length, 0)
  })

  await t.test('a read-only session can change nothing', async () => {
    await web.type('/permission read-only')
    await says('This session is read-only')
    assert.equal(await panel.getByRole('button', { name: /^(Keep|Set|Pin|Delete|Undo)/ }).count(), 0)
    const params = { names: ['_a.py', 'FIX_SUMMARY.md'], values: { retainDays: 1 }, session: { readOnly: false } }
    for (const method of ['putBack', 'pin', 'unpin', 'remove', 'setAside', 'undo', 'saveSettings']) {
      assert.match((await (await post(method, params)).json()).error, /read-only/, method)
    }
    assert.deepEqual([project.has('_a.py'), project.has('FIX_SUMMARY.md'), settingsFile()], [false, true, SETTINGS])
    await web.type('/permission workspace-write')
  })

  await t.test('Keep puts a file back, or stops its naming, and never overwrites', async () => {
    await press('Keep _probe.py')
    await is('_probe.py', 'Kept')
    assert.equal(contentOf('_probe.py'), 'x = 1\nprint("new")\n')
    await press('Keep TEST_RESULTS.md')
    await is('TEST_RESULTS.md', 'Kept')
    assert.doesNotMatch(`${cli('tidy', '--json')}`, /TEST_RESULTS/)

    fs.writeFileSync(join(project.workspace, '_d.py'), 'mine')
    await press('Keep _d.py')
    await says(/^Not done: .*_d\.py/)
    assert.equal(contentOf('_d.py'), 'mine')
  })

  await t.test('a pinned file does not expire, and cannot be deleted', async () => {
    await press('Pin _a.py')
    await web.row('_a.py').getByText('· pinned').waitFor()
    assert.equal(await web.button('Delete _a.py').count(), 0)
    await press('Unpin _a.py')
    await web.row('_a.py').getByText('expires in').waitFor()
  })

  await t.test('by keyboard: arrows move, Enter opens, and Delete asks first', async () => {
    const focused = () => page.evaluate(() => globalThis.document.activeElement.ariaLabel ?? globalThis.document.activeElement.innerText.split('\n')[0])
    const keys = async (...names) => {
      for (const name of names) await page.keyboard.press(name)
    }
    const isArchived = () => project.records().some(record => record.path === '_b.py')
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

  await t.test('named files are set aside, one or all, and Undo brings back a turn or a batch', async () => {
    await press('Set aside debug_screenshot.png')
    await is('debug_screenshot.png', 'Set aside')
    await press('Set 2 aside')
    await is('FIX_SUMMARY.md', 'Set aside')
    assert.deepEqual(['debug_screenshot.png', 'FIX_SUMMARY.md', 'IMPLEMENTATION_SUMMARY.md'].filter(path => project.has(path)), [])

    await web.button('Undo', panel).first().click()
    await is('FIX_SUMMARY.md', 'Kept')
    assert.deepEqual([contentOf('IMPLEMENTATION_SUMMARY.md'), project.has('_a.py')], ['# Done\n', false])
    await web.button('Undo', panel).last().click()
    await is('_c.py', 'Kept')
    assert.deepEqual([project.has('_a.py'), project.has('_b.py'), contentOf(HTML_NAME)], [true, false, HTML])
  })

  await t.test('it fits a narrow window, and follows the dark theme', async () => {
    const lightness = () => panel.evaluate(it => Number(/\d+/.exec(globalThis.getComputedStyle(it).color)))
    assert.ok((await lightness()) < 60)
    await page.emulateMedia({ colorScheme: 'dark' })
    await eventually(async () => assert.ok((await lightness()) > 200))
    await page.setViewportSize({ width: 380, height: 720 })
    const sticksOut = it => [...it.querySelectorAll('button, input, .sv-path')].filter(part => part.getBoundingClientRect().right > 380).length
    await eventually(async () => assert.equal(await panel.evaluate(sticksOut), 0))
    await page.setViewportSize({ width: 1100, height: 720 })
  })

  await t.test('it speaks both written forms of Chinese', async () => {
    for (const [locale, tab, reason] of [['zh-CN', '临时文件', /名称像|智能体/], ['zh-TW', '暫存檔案', /名稱像|代理程式/]]) {
      const other = await web.newPage({ locale })
      await other.getByRole('treeitem', { name: /A session/ }).click()
      await other.getByRole('tab', { name: tab }).click()
      await other.getByRole('listitem').filter({ hasText: 'debug_screenshot.png' }).filter({ hasText: '已收起' }).getByText(reason).waitFor()
      await other.close()
    }
  })

  await t.test('2,000 files of other sessions come a page at a time, and can be searched', async () => {
    fs.mkdirSync(join(project.workspace, 'tmp'))
    const paths = Array.from({ length: 2000 }, (_, i) => `tmp/old_${i}.py`)
    paths.forEach(path => fs.writeFileSync(join(project.workspace, path), `# ${path}\n`))
    cli('import', ...paths)
    await web.tab('Chat').click()
    await web.tab('Scratch').click()
    await panel.getByRole('button', { name: /^All sessions\s*2,0\d\d/ }).click()
    assert.equal(await panel.getByRole('listitem').count(), 100)
    await panel.getByRole('button', { name: /^Show more/ }).click()
    assert.equal(await panel.getByRole('listitem').count(), 200)
    await panel.getByRole('searchbox').fill('OLD_1234')
    assert.deepEqual(await panel.locator('.sv-path').allInnerTexts(), ['tmp/old_1234.py'])
    await press('Keep tmp/old_1234.py')
    await eventually(() => assert.equal(contentOf('tmp/old_1234.py'), '# tmp/old_1234.py\n'))
    await panel.getByRole('searchbox').fill('nothing like it')
    await says('No file matches')
  })

  await t.test('a dead engine is said to be, and Try again revives it', async () => {
    fs.renameSync(binary, `${binary}.away`)
    project.processes('serve').forEach(pid => process.kill(pid, 'SIGKILL'))
    await web.tab('Chat').click()
    await web.tab('Scratch').click()
    await panel.getByRole('alert').getByText('Scratch Vault is not answering').waitFor()
    fs.renameSync(`${binary}.away`, binary)
    await press('Try again')
    await is('_probe.py', 'Kept')
  })

  await t.test("settings keep the file's comments, and apply without a restart", async () => {
    const dialog = await web.openSettings()
    const days = dialog.getByLabel('Keep files for')
    await days.fill('-3')
    await days.press('Enter')
    await dialog.getByText(/^Not done: .*retainDays/).waitFor()
    assert.equal(settingsFile(), SETTINGS)

    await days.fill('30')
    await days.press('Enter')
    await dialog.getByLabel('Documents').selectOption('Set aside')
    await dialog.getByLabel('Images').selectOption('Leave alone')
    await dialog.getByRole('switch', { name: 'Tell me before' }).click()
    await dialog.getByLabel('Mode').selectOption('Refuse')
    await eventually(() => assert.match(settingsFile(), /"deny"/))
    assert.match(settingsFile(), /^\/\/ mine\n[^]*"log": "keep",? \/\/ I read these[^]*\/\* room \*\//)
    const { values } = await (await post('settings')).json()
    assert.deepEqual([values.retainDays, values.expiryNotice, values.kinds], [30, false, { document: 'set-aside', image: 'keep', log: 'keep' }])

    const guidance = web.model.report().systemPrompt
    await page.keyboard.press('Escape')
    await web.turn('Fix the rounding.', [write('_denied.py', PY)])
    assert.match(web.model.report().results.at(-1).result, /^Error: \[scratch-vault\]/)
    assert.notEqual(web.model.report().systemPrompt, guidance)
  })

  assert.deepEqual(web.errors, [])
})
