// Someone with DSH, an empty home and one project. scripts/check-installs fills DOWNLOADS.

import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { drive } from '../dsh/drive.mjs'
import { bash, write } from '../dsh/steps.mjs'

const { DOWNLOADS, DSH_BIN, PLAYGROUND } = process.env
assert.ok(DOWNLOADS, 'run these tests with scripts/check-installs')

const PROBE = 'import os, shop\nprint("rate", shop.RATE, [name for name in os.listdir() if "probe" in name])\n'
/** As without the plugin: a script that imports the project is lent for its run. */
export const PROBE_OUTPUT = "rate 7 ['_probe.py']\n"
export const PROBE_STEPS = [write('_probe.py', PROBE), bash('python -B _probe.py')]
export const DSH_TARBALL = /^scratch-vault-dsh-.*\.tgz$/
export const GIT_URL = `git+file://${DOWNLOADS}/repository.git`

export function download(pattern) {
  const names = fs.readdirSync(DOWNLOADS).filter(name => pattern.test(name))
  assert.equal(names.length, 1, `downloads that match ${pattern}: ${names}`)
  return join(DOWNLOADS, names[0])
}

export function put(path, content) {
  fs.mkdirSync(dirname(path), { recursive: true })
  fs.writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content))
}

export class Newcomer {
  constructor(t) {
    this.root = fs.mkdtempSync(join(PLAYGROUND, 'install-'))
    const temp = fs.mkdtempSync('/tmp/install-test-')
    t.after(() => [this.root, temp].forEach(folder => fs.rmSync(folder, { recursive: true, force: true })))
    this.home = join(this.root, 'new user')
    this.workspace = join(this.home, 'project')
    this.vault = join(this.home, '.dsh/scratch-vault')
    const system = process.env.PATH.split(delimiter).filter(folder => !fs.existsSync(join(folder, 'scratch-vault')))
    this.env = {
      HOME: this.home,
      DSH_HOME: join(this.home, '.dsh'),
      PATH: [join(this.home, '.local/bin'), ...system].join(delimiter),
      TMPDIR: temp,
      DSH_TELEMETRY_DISABLED: '1',
      npm_config_update_notifier: 'false',
    }
    put(join(this.workspace, 'pyproject.toml'), '[project]\nname = "shop"\n')
    put(join(this.workspace, 'shop/__init__.py'), 'RATE = 7\n')
    this.sh('cd project && git init -q && git add -A && git -c user.name=dev -c user.email=dev@example.com commit -qm start')
  }

  /** Runs a command line in the home folder, with `args` as $1 and on. It must succeed. */
  sh(command, ...args) {
    const { status, stdout, stderr } = spawnSync('bash', ['-ec', command, 'bash', ...args], { cwd: this.home, env: this.env, encoding: 'utf8' })
    assert.equal(status, 0, `${command}\n${stdout}${stderr}`)
    return stdout + stderr
  }

  /** Takes over what `cargo install --root` made. */
  adoptCargoInstall(pattern) {
    fs.cpSync(download(pattern), join(this.home, '.cargo'), { recursive: true })
    this.env.PATH = join(this.home, '.cargo/bin') + delimiter + this.env.PATH
  }

  /** The commands of docs/start.md. */
  installArchive() {
    this.sh(`
      tar -xzf "$1"
      cd scratch-vault-*/
      mkdir -p ~/.local/bin ~/.local/share/man/man1 ~/.local/share/bash-completion/completions
      install scratch-vault ~/.local/bin/
      cp man/* ~/.local/share/man/man1/
      cp completions/scratch-vault.bash ~/.local/share/bash-completion/completions/
      cd .. && rm -r scratch-vault-*/
    `, download(/^scratch-vault-\d.*\.tar\.gz$/))
  }

  plugin(verb, spec) {
    return this.sh('"$1" plugin --profile headless "$2" "$3"', DSH_BIN, verb, spec)
  }

  /** Plays steps under DSH's default sandbox. `said` holds each call's result. */
  async play(steps) {
    const report = await drive(steps, { workspace: this.workspace, home: this.env.DSH_HOME, env: this.env, timeout: 300 })
    assert.ok(report.ok, `${report.errors.join('; ')}\n${report.host.stderr}`)
    return { ...report, said: report.results.map(call => call.result) }
  }

  litter() {
    return this.sh('git -C project status --porcelain')
  }

  /** The main job: a probe is written and run, no call leaves it in the workspace, and the vault has it. */
  async probe(moreSteps = []) {
    const isClean = () => assert.equal(this.litter(), '')
    const report = await this.play([PROBE_STEPS[0], isClean, PROBE_STEPS[1], isClean, ...moreSteps])
    assert.equal(report.said[1], PROBE_OUTPUT)
    const records = fs.readFileSync(join(this.vault, 'index.jsonl'), 'utf8').trim().split('\n').map(line => JSON.parse(line))
    const { id } = records.findLast(record => record.originalPath === join(this.workspace, '_probe.py'))
    assert.equal(fs.readFileSync(join(this.vault, 'entries', id, 'script'), 'utf8'), PROBE)
    return report
  }
}
