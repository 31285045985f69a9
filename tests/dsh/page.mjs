// Starts `dsh web` on loopback with a scripted model, and opens it in headless Chromium.

import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import { basename, join } from 'node:path'
import { hostEnvironment } from './drive.mjs'
import { ScriptedModel, serve } from './model.mjs'

/** Long, for a busy machine. A shorter one shows a failure sooner. */
const TIMEOUT_MS = Number(process.env.PAGE_TIMEOUT_MS ?? 120_000)

// The single-file 0.2.1-rc.2 has this package, but not where its workspace controller looks, so its page cannot boot.
const FIND_PICKER = `
  const name = '@deepseek-ai/dsh-host-directory-picker'
  const url = 'file:///snapshot/node/node_modules/@deepseek-ai/dsh/node_modules/' + name + '-browse/node_modules/' + name + '/lib/index.js'
  require('node:module').registerHooks({
    resolve: (specifier, context, next) => specifier === name ? { url, format: 'module', shortCircuit: true } : next(specifier, context),
  })`

export class WebHost {
  /** What the model's side and the page's scripts have thrown. */
  errors = []
  #stops = []

  /** Call `stop` even if this rejects. */
  async start({ workspace, home, env, dsh, title }) {
    this.model = new ScriptedModel({ steps: [], title }, new Map(Object.entries({ workspace, home })))
    this.steps = this.model.steps
    const server = await serve(this.model, this.errors)
    this.#stops.push(() => (server.closeAllConnections(), server.close()))
    return this.launch(workspace, { ...hostEnvironment(home, server), ...env }, dsh)
  }

  /** As `start`, for a caller whose `env` names a model of its own. */
  async launch(workspace, env, dsh = process.env.DSH_BIN) {
    this.workspace = workspace
    const environment = { ...env }
    if (dsh === process.env.DSH_BIN) {
      const preload = join(env.DSH_HOME, 'find-picker.cjs')
      fs.writeFileSync(preload, FIND_PICKER)
      environment.NODE_OPTIONS = `--require ${JSON.stringify(preload)}`
    }
    const host = spawn(dsh, ['--profile', 'web', '--no-open', '--port', '0'], { cwd: workspace, env: environment })
    const ended = once(host, 'close')
    this.#stops.push(() => (host.kill(), ended))
    const { chromium } = createRequire(import.meta.url)(process.env.PLAYWRIGHT)
    const launching = chromium.launch({ executablePath: process.env.CHROMIUM, args: ['--disable-gpu', '--disable-background-networking'] })
    this.#stops.push(async () => (await launching).close())
    // The address carries a token, which the first visit trades for a cookie.
    const printed = new Promise((found, fail) => {
      let log = ''
      const read = text => /http:\/\/127\.0\.0\.1:\d+\S*(?=\s)/.exec((log += text))?.forEach(found)
      for (const stream of [host.stdout, host.stderr]) stream.setEncoding('utf8').on('data', read)
      ended.then(() => fail(new Error(`dsh web ended: ${log}`)), fail)
    })
    ;[this.address, this.browser] = await Promise.all([printed, launching])
    this.page = await this.newPage()
    return this
  }

  async stop() {
    for (const stop of this.#stops.splice(0).reverse()) await stop()
  }

  /** A page in a browser profile of its own. */
  async newPage(options) {
    const page = await this.browser.newPage({ locale: 'en-US', viewport: { width: 1100, height: 720 }, reducedMotion: 'reduce', ...options })
    page.setDefaultTimeout(TIMEOUT_MS)
    page.on('pageerror', error => this.errors.push(error.stack))
    // With loopback as its only network Chromium says that it is offline, and DSH's page then does not connect.
    await page.addInitScript(() => Object.defineProperty(navigator, 'onLine', { value: true }))
    await page.goto(this.address)
    return page
  }

  button(name, within = this.page) {
    return within.getByRole('button', { name, exact: true })
  }

  async dismissWelcome() {
    await this.button('Continue').click()
  }

  async installPlugin(address) {
    const dialog = this.page.getByRole('dialog')
    for (const name of ['Plugins', 'Add plugin']) await this.button(name).click()
    await dialog.getByRole('textbox').fill(address)
    for (const name of ['Install', 'Enable now']) await this.button(name).click()
    await dialog.waitFor({ state: 'hidden' })
  }

  async openWorkspace(workspace = this.workspace) {
    const [dialog, name] = [this.page.getByRole('dialog'), basename(workspace)]
    await this.#enterSession(async () => {
      for (const name of ['Add workspace', 'Edit path']) await this.button(name).first().click()
      await dialog.getByRole('textbox').fill(workspace)
      await this.page.keyboard.press('Enter')
      await this.button(name, dialog).first().waitFor()
      await this.button('Open').click()
      await this.page.getByRole('treeitem', { name }).first().waitFor()
    })
  }

  /** In the same workspace. */
  newSession() {
    return this.#enterSession(() => this.button('New session').first().click())
  }

  /** The session on show, if there is one. */
  sessionId() {
    return this.page.evaluate(() => globalThis.document.querySelector('[data-conversation-session]')?.dataset.conversationSession)
  }

  /** Waits until `open` has brought up another session, in which `turn` then plays. */
  async #enterSession(open) {
    const before = await this.sessionId()
    await open()
    await eventually(async () => assert.notEqual((await this.sessionId()) ?? before, before))
    if (this.model?.sessions.size) this.model.subagents = { '': (this.steps = []) }
  }

  /** Types a message or a command, and waits until DSH has taken it. Until then the box ignores keys. */
  async type(text) {
    const composer = this.page.locator('[data-composer-input][contenteditable="true"]').last()
    const holds = async expected => assert.equal((await composer.textContent()).trim(), expected)
    // What is typed is lost if the box is replaced, as it is once a new session exists.
    await eventually(async () => {
      await composer.fill(text)
      await holds(text)
    })
    await composer.press('Enter')
    await eventually(() => holds(''))
  }

  /** Sends a message, and waits until the model has played these steps and the page has seen the turn end. */
  async turn(message, steps, answer = 'Done.') {
    const stop = this.button('Stop generating')
    const played = Promise.withResolvers()
    // The answer waits for the button, so that its absence afterwards means the end.
    this.steps.push(...steps, () => stop.waitFor().then(played.resolve, played.reject), answer)
    await this.type(message)
    await within(played.promise, `the turn "${message}"`)
    await stop.waitFor({ state: 'hidden' })
    assert.deepEqual(this.errors, [])
  }
}

function within(promise, what) {
  const late = once(AbortSignal.timeout(TIMEOUT_MS), 'abort').then(() => assert.fail(`${what} did not finish`))
  late.catch(() => {})
  return Promise.race([promise, late])
}

/** Resolves once the check passes. */
export async function eventually(check) {
  for (const deadline = Date.now() + TIMEOUT_MS; ; await new Promise(wake => setTimeout(wake, 50))) {
    try {
      return await check()
    } catch (error) {
      if (Date.now() > deadline) throw error
    }
  }
}
