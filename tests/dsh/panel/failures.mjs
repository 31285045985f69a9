// A program that hangs or dies, and a workspace below its repository's root.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import { PY, write } from '../steps.mjs'

export async function failures(t, web) {
  const { panel, project, binary } = web
  const signal = name => project.processes('serve').forEach(pid => process.kill(pid, name))
  await web.enter('failures', { folder: 'src' })
  await web.fix(write('_probe.py', PY))
  await web.tab('Scratch').click()
  await web.is('_probe.py', 'Set aside')

  await t.test("the command line's undo reaches a workspace that is a subfolder of a repository", async () => {
    assert.match(web.cli('undo'), /_probe\.py/)
    assert.equal(web.read('_probe.py'), PY)
    await web.is('_probe.py', 'Put back')
  })

  await t.test('a program that hangs is said to be, and is replaced', async () => {
    // It stops as the change is sent, so that no look at the history meets it first.
    const stop = async route => {
      if (route.request().postDataJSON().method === 'redo') signal('SIGSTOP')
      await route.continue()
    }
    await web.page.route(web.callUrl, stop)
    await web.press('Redo')
    // The time in the message shows that the check on the program ended the wait, not the request's own limit.
    await web.says(/is not answering, so this may not have been done: .* in 6 s/)
    await web.page.unrouteAll({ behavior: 'wait' })
    await web.press('Redo')
    await web.is('_probe.py', 'Set aside')
  })

  await t.test('a dead program is said to be, and Try again revives it', async () => {
    fs.renameSync(binary, `${binary}.away`)
    try {
      signal('SIGKILL')
      await panel.getByRole('alert').getByText('Scratch Vault is not answering').waitFor()
    } finally {
      fs.renameSync(`${binary}.away`, binary)
    }
    await web.press('Try again')
    await web.is('_probe.py', 'Set aside')
  })
}
