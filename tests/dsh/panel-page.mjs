// DSH's page with the plugin, as `init dsh` installs it, and ways to find things in the panel.

import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { join } from 'node:path'
import { WebHost } from './page.mjs'

export class PanelPage extends WebHost {
  /** `binary` is the one that the adapter is wired to. */
  async open(project, { binary = process.env.SCRATCH_VAULT_BIN, title } = {}) {
    Object.assign(this, { project, binary })
    this.cli('init', 'dsh', '--profile', 'web')
    await this.start({ ...project, title, env: { TMPDIR: project.temp } })
    await this.dismissWelcome()
  }

  /** Opens a new repository, or this folder of it, in a session with its name as the title. */
  async enter(name, { files, folder = '' } = {}) {
    const { project } = this
    project.workspace = join(project.root, name)
    project.reset(files)
    project.workspace = join(project.workspace, folder)
    this.model.title = `About ${name}`
    await this.openWorkspace(project.workspace)
  }

  /** Runs the program in the workspace. */
  cli(...args) {
    const { home, temp, workspace } = this.project
    const env = { PATH: process.env.PATH, HOME: join(home, 'user-home'), DSH_HOME: home, TMPDIR: temp }
    return execFileSync(this.binary, args, { cwd: workspace, env, encoding: 'utf8' })
  }

  read(path) {
    return fs.readFileSync(join(this.project.workspace, path), 'utf8')
  }

  /** As the person would, outside DSH. */
  write(path, content) {
    fs.writeFileSync(join(this.project.workspace, path), content)
  }

  get settingsFile() {
    return join(this.project.home, 'scratch-vault/scratch-vault.json')
  }

  get callUrl() {
    return new URL('/api/scratch-vault/call', this.address).href
  }

  /** Sends a request as the panel would. */
  async post(method, params) {
    return this.page.request.post(this.callUrl, { data: { method, params, sessionId: await this.sessionId() } })
  }

  /** Presses a button of the tab, once the last change is through. */
  async press(name, within = this.panel) {
    await this.panel.locator('[aria-busy="false"]').waitFor()
    await this.button(name, within).click()
  }

  says(text) {
    return this.panel.getByText(text).first().waitFor()
  }

  /** Waits until a file's row has this state. */
  is(path, state) {
    return this.row(path).locator('.sv-tag', { hasText: state }).first().waitFor()
  }

  /** Plays a turn that fixes something, so that its other files are by the way. */
  fix(...steps) {
    const fix = { tool: 'write', args: { file_path: `shop/fee_${++this.#fixes}.py`, content: 'FEE = 1\n' } }
    return this.turn('Fix the cart.', [fix, ...steps])
  }

  #fixes = 0

  get panel() {
    return this.page.getByRole('region', { name: 'Scratch Vault' })
  }

  /** The newest card in the chat. */
  get card() {
    return this.page.getByRole('group', { name: 'Scratch Vault' }).last()
  }

  /** The answer above the message box. */
  get dock() {
    return this.page.getByRole('status', { name: 'Scratch Vault' })
  }

  tab(name) {
    return this.page.getByRole('tab', { name, exact: true })
  }

  row(path) {
    return this.panel.getByRole('listitem').filter({ has: this.page.getByText(path, { exact: true }) })
  }

  /** The turn or batch that has this file. */
  group(path) {
    return this.panel.locator('.sv-turn').filter({ has: this.page.getByText(path, { exact: true }) })
  }

  /** Opens a file's row, and returns it. */
  async expand(path) {
    await this.row(path).getByRole('button', { expanded: false }).click()
    return this.row(path)
  }

  async openSettings() {
    await this.button('Account menu').click()
    await this.page.getByRole('menuitem', { name: 'Settings' }).click()
    const dialog = this.page.getByRole('dialog', { name: 'Settings' })
    await this.button('Scratch Vault', dialog).click()
    return dialog
  }
}
