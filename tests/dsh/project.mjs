// A Git project, a DSH home and the plugin's package, made anew for each test.

import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { drive } from './drive.mjs'
import { PROJECT } from './steps.mjs'

const ENV = {
  PYTEST_ADDOPTS: '-p no:cacheprovider',
  POWERSHELL_TELEMETRY_OPTOUT: '1',
  POWERSHELL_UPDATECHECK: 'Off',
  XDG_CACHE_HOME: '/tmp/cache',
  XDG_DATA_HOME: '/tmp/data',
  XDG_CONFIG_HOME: '/tmp/config',
}

export const patch = name => join(import.meta.dirname, 'patches', `${name}.yml`)

export class Project {
  constructor(t, { settings, binary = process.env.SCRATCH_VAULT_BIN } = {}) {
    this.root = fs.mkdtempSync(join(process.env.PLAYGROUND, 'dsh-'))
    this.workspace = join(this.root, 'project')
    this.home = join(this.root, 'home')
    // Below /tmp, which the sandbox hides.
    this.temp = fs.mkdtempSync('/tmp/dsh-test-')
    t.after(() => [this.root, this.temp].forEach(folder => fs.rmSync(folder, { recursive: true, force: true })))
    this.reset()
    if (settings) this.configure(settings)
    const env = { HOME: this.home, DSH_HOME: this.home }
    execFileSync(binary, ['init', 'dsh', '--out', join(this.root, 'plugin')], { env })
  }

  configure(settings) {
    fs.mkdirSync(join(this.home, 'scratch-vault'), { recursive: true })
    const text = typeof settings === 'string' ? settings : JSON.stringify(settings)
    fs.writeFileSync(join(this.home, 'scratch-vault', 'scratch-vault.json'), text)
  }

  reset(files = {}) {
    fs.mkdirSync(this.workspace, { recursive: true })
    for (const name of fs.readdirSync(this.workspace)) fs.rmSync(join(this.workspace, name), { recursive: true })
    for (const [path, content] of Object.entries({ ...PROJECT, ...files })) {
      fs.mkdirSync(dirname(join(this.workspace, path)), { recursive: true })
      fs.writeFileSync(join(this.workspace, path), content)
    }
    const commit = 'git config user.name dev && git config user.email dev@example.com && git add -A && git commit -qm start'
    execFileSync('sh', ['-c', `git init -q --template= && ${commit}`], { cwd: this.workspace })
  }

  /** A patch that mounts a module. It is quicker than `dsh plugin add`, which tests/install covers. */
  mount(id, name, config) {
    const file = join(this.root, `${id}.yml`)
    fs.writeFileSync(file, JSON.stringify([{ insert: [{ id, name, config }] }]))
    return file
  }

  /** A patch that mounts a plugin of the test's own. */
  helper(id, source) {
    fs.writeFileSync(join(this.root, `${id}.mjs`), source)
    return this.mount(id, join(this.root, `${id}.mjs`))
  }

  /** Puts a recorder before the engine. Returns a function that gives the parameters of each request with a method. */
  recordRequests() {
    const [log, recorder, client] = ['requests.jsonl', 'recorder', 'plugin/shared/client.js'].map(name => join(this.root, name))
    fs.writeFileSync(recorder, `#!/bin/sh\ntee -a '${log}' | '${process.env.SCRATCH_VAULT_BIN}' serve\n`, { mode: 0o755 })
    fs.writeFileSync(client, fs.readFileSync(client, 'utf8').replace(/(?<=WIRED_BINARY = ).*/, JSON.stringify(recorder)))
    const all = () => fs.readFileSync(log, 'utf8').trim().split('\n').map(line => JSON.parse(line))
    return method => all().filter(request => request.method === method).map(request => request.params)
  }

  /** Plays a scenario. `said` holds each call's result. */
  async play(scenario, { plugin = true, mayFail = false, env, patches = [], ...options } = {}) {
    const report = await drive(scenario, {
      workspace: this.workspace,
      home: this.home,
      patches: [...patches, ...(plugin ? [this.mount('scratch-vault-dsh', join(this.root, 'plugin/dsh/index.js'))] : [])],
      timeout: 600,
      env: { ...ENV, TMPDIR: this.temp, ...env },
      ...options,
    })
    const said = report.results.map(call => call.result)
    if (!mayFail) assert.ok(report.ok, `${report.errors.join('; ')}\n${report.host.stderr}\n${said.at(-1)}`)
    return { ...report, said }
  }

  has(path) {
    return fs.existsSync(join(this.workspace, path))
  }

  /** What Git sees as changed or new, apart from the project's own bytecode. */
  litter() {
    const status = execFileSync('git', ['status', '--porcelain', '-uall'], { cwd: this.workspace, encoding: 'utf8' })
    return status.split('\n').map(line => line.slice(3)).filter(path => path && !path.startsWith('shop/__pycache__'))
  }

  /** The ledger's records, oldest first, each with its path in the workspace and its content. */
  records() {
    const vault = join(this.home, 'scratch-vault')
    const ledger = fs.existsSync(join(vault, 'index.jsonl')) ? fs.readFileSync(join(vault, 'index.jsonl'), 'utf8') : ''
    return ledger.split('\n').filter(Boolean).map(line => JSON.parse(line)).map(record => ({
      ...record,
      path: relative(this.workspace, record.originalPath),
      content: fs.readFileSync(join(vault, 'entries', record.id, 'script'), 'utf8'),
    }))
  }

  /** The ids of this project's processes with this first argument. */
  processes(argument) {
    return fs.readdirSync('/proc').filter(name => /^\d+$/.test(name)).filter(pid => {
      try {
        const [environment, command] = ['environ', 'cmdline'].map(file => fs.readFileSync(`/proc/${pid}/${file}`, 'utf8').split('\0'))
        return environment.includes(`DSH_HOME=${this.home}`) && command.slice(1, 3).includes(argument)
      } catch {
        return false
      }
    }).map(Number)
  }
}
