// The ways in which a client comes to have us.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { PROBE } from '../support/scenario.mjs';

async function assertWorks(machine, probe) {
  const { write, vaultTool } = machine.client;
  const { results } = await machine.turn([write(probe, PROBE), vaultTool('scratch_list', {})]);
  assert.match(results[1], /currentSessionId/);
  assert.ok(!fs.existsSync(probe));
  assert.doesNotMatch(await machine.scratchVault('doctor', machine.client.name), /^warning/m);
}

export const setup = [
  {
    name: 'it can be set up for one project, and removed again',
    rows: ['`init --project`'],
    needs: 'hasProjectSettings',
    options: { init: false },
    async play(machine, probe, { name, write }) {
      await machine.init('--project');
      await assertWorks(machine, probe);

      await machine.scratchVault('uninstall', name, '--project');
      const { saw } = await machine.turn([write(probe, PROBE)]);
      assert.doesNotMatch(saw, /scratch_promote/);
      assert.ok(fs.existsSync(probe));
    },
  },
  {
    name: 'settings that were made under one home work under another',
    rows: ['Synced dotfiles work under another home'],
    needs: 'hasDotfiles',
    async play(machine, probe, { trust }) {
      machine.moveHome(`${machine.root}/another`);
      await trust?.(machine);
      await assertWorks(machine, probe);
    },
  },
  {
    name: "0.4's set-up lets calls go ahead, and `init` replaces it",
    rows: [],
    needs: 'setUpBy04',
    options: { init: false },
    async play(machine, probe, { write, shell, setUpBy04, trust }) {
      await setUpBy04(machine);
      await trust?.(machine);
      const { results } = await machine.turn([write(probe, PROBE), shell('python _probe.py')]);
      assert.match(results[1], /answer 42/);

      await machine.init();
      await assertWorks(machine, `${machine.project}/_other.py`);
    },
  },
];
