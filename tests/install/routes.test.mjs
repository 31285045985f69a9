// Each route of docs/start.md.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { WebHost, eventually } from '../dsh/page.mjs'
import { DSH_TARBALL, GIT_URL, Newcomer, PROBE_OUTPUT, PROBE_STEPS, download } from './newcomer.mjs'

const INSTALLED = '.dsh/profiles/headless/node_modules/scratch-vault-dsh'

test('the distribution branch, pasted into the Plugins page, with no restart and no other copy of the program', async t => {
  const web = new WebHost()
  t.after(() => web.stop())
  const user = new Newcomer(t)
  const [release, repository] = [join(import.meta.dirname, '../../scripts/release'), join(user.root, 'published.git')]
  user.sh('git init -q --bare "$3" && "$1" --publish "$2" "$3"', release, download(/^scratch-vault-packages-/), repository)
  await web.start({ workspace: user.workspace, home: user.env.DSH_HOME, env: user.env })
  await web.dismissWelcome()
  await web.installPlugin(`git+file://${repository}#dist`)
  await web.openWorkspace()
  await web.turn('Why is the rate wrong?', PROBE_STEPS)
  await web.page.getByText('1 file set aside').waitFor()
  assert.deepEqual([web.model.report().results[1].result, user.litter()], [PROBE_OUTPUT, ''])
  await web.page.getByRole('tab', { name: 'Scratch' }).click()
  await web.button('Put back _probe.py').click()
  await eventually(() => assert.equal(user.litter(), '?? _probe.py\n'))
})

for (const source of ['git', 'crates']) {
  test(`cargo install from ${source}, then init dsh`, async t => {
    const user = new Newcomer(t)
    user.adoptCargoInstall(new RegExp(`^from-${source}$`))
    user.sh('scratch-vault init dsh && scratch-vault doctor dsh')
    await user.probe()
    assert.match(user.sh('cd project && scratch-vault list'), /_probe\.py/)
  })
}

test('the release archive, then init dsh, then uninstall', async t => {
  const user = new Newcomer(t)
  user.sh('cd "$(dirname "$1")" && sha256sum --check "$1"', download(/^SHA256SUMS$/))
  user.installArchive()
  assert.match(user.sh('source .local/share/bash-completion/completions/*; complete -p scratch-vault'), /^complete .*-F/)
  assert.match(user.sh('cat .local/share/man/man1/scratch-vault{,-promote}.1'), /\.TH scratch-vault 1[^]*\.TH scratch-vault-promote 1/)
  user.sh('scratch-vault init dsh && scratch-vault doctor dsh')
  await user.probe()

  user.sh('scratch-vault uninstall dsh')
  await user.play(PROBE_STEPS)
  assert.equal(user.litter(), '?? _probe.py\n')
  assert.match(user.sh('cd project && scratch-vault list'), /_probe\.py/, 'the vault stays')
})

test('the npm tarball, with no other copy of the program', async t => {
  const user = new Newcomer(t)
  user.plugin('add', download(DSH_TARBALL))
  assert.equal(JSON.parse(fs.readFileSync(join(user.home, INSTALLED, 'package.json'))).scripts, undefined)
  await user.probe()
  user.sh(`${INSTALLED}/plugin/bin/*/scratch-vault doctor dsh`)
})

test('the Git URL, with the program on PATH', async t => {
  const user = new Newcomer(t)
  user.installArchive()
  user.plugin('add', GIT_URL)
  assert.equal(user.sh(`cd ${INSTALLED} && echo crates/* crates/*/*`), 'crates/plugin crates/plugin/adapters\n')
  await user.probe()
  assert.doesNotMatch(user.sh('scratch-vault doctor dsh'), /another version/)
})

test('the Git URL without the program: DSH starts and says how to get it', async t => {
  const user = new Newcomer(t)
  user.plugin('add', GIT_URL)
  const { host, said } = await user.play(PROBE_STEPS)
  assert.match(host.stderr, /program was not found.*release archive.*cargo install/)
  assert.match(said[1], /^rate 7 \['_probe\.py'\]/)

  fs.rmSync(join(user.workspace, '_probe.py'))
  user.installArchive()
  await user.probe()
})
