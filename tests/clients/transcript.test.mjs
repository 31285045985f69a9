// The README's transcript, on a vault that version 0.5 wrote.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { claude } from './support/claude.mjs';
import { dsh } from './support/dsh.mjs';
import { scenario } from './support/scenario.mjs';
import { playTranscript } from './support/transcript.mjs';

const EARLIER_VAULT = `${import.meta.dirname}/../sessions/fixtures/version-0.5/home/scratch-vault`;
const readBeforeEdit = (file) => ({ tool: 'Read', args: { file_path: file } });

for (const client of [dsh, { ...claude, readBeforeEdit }]) {
  scenario(client, "the README's transcript plays on a vault of 0.5", { init: false }, async (machine) => {
    fs.cpSync(EARLIER_VAULT, machine.vaultDir, { recursive: true });
    // Else the test would come to depend on the date.
    fs.writeFileSync(`${machine.vaultDir}/scratch-vault.json`, '{"retainDays": 0}');
    await machine.init();
    await playTranscript(machine);
    for (const id of fs.readdirSync(`${EARLIER_VAULT}/entries`)) {
      assert.equal(await machine.scratchVault('show', '--raw', id), fs.readFileSync(`${EARLIER_VAULT}/entries/${id}/script`, 'utf8'));
    }
  });
}
