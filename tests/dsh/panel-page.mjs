// DSH's page with the plugin, as `init dsh` installs it, and ways to find things in the panel.

import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { WebHost } from './page.mjs'

export class PanelPage extends WebHost {
  /** `binary` is the one that the adapter is wired to. */
  async open(project, { binary = process.env.SCRATCH_VAULT_BIN, title } = {}) {
    this.cliEnv = { PATH: process.env.PATH, HOME: join(project.home, 'user-home'), DSH_HOME: project.home, TMPDIR: project.temp }
    execFileSync(binary, ['init', 'dsh', '--profile', 'web'], { env: this.cliEnv })
    await this.start({ ...project, title, env: { TMPDIR: project.temp } })
    await this.dismissWelcome()
    await this.openWorkspace()
  }

  get panel() {
    return this.page.getByRole('region', { name: 'Scratch Vault' })
  }

  tab(name) {
    return this.page.getByRole('tab', { name, exact: true })
  }

  row(path) {
    return this.panel.getByRole('listitem').filter({ has: this.page.getByText(path, { exact: true }) })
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
