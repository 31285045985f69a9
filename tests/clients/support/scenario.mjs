// Declares tests that run a client on a new machine.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Machine, put, skip } from './machine.mjs';
import { cell } from './table.mjs';

export const PROBE = 'import app\nprint("answer", app.ANSWER)\n';

/** With `init: false` the test sets the client up itself. */
export function scenario(client, name, options, body) {
  test(`${client.name}: ${name}`, { skip }, async (t) => {
    const machine = await Machine.create(t, client, options);
    if (options.settings) put(`${machine.vaultDir}/scratch-vault.json`, options.settings);
    if (options.init !== false) await machine.init();
    await body(machine, `${machine.project}/_probe.py`);
  });
}

/**
 * Plays shared scenarios, and holds the client's column of the table to what they find.
 *
 * Each fills its `rows`: with what `play` returns, or else with "yes". If it `needs` something that
 * the client does not have, it is not played, and they read "n/a".
 */
export function playShared(client, scenarios) {
  for (const { name, rows, needs, options = {}, play } of scenarios) {
    const agree = (found) => assert.deepEqual(rows.map((row) => cell(row, client)), found, `docs/hosts.md is wrong about: ${rows.join('; ')}`);
    if (needs && !client[needs]) {
      if (rows.length) test(`${client.name}: has no \`${needs}\`, and the table says so`, () => agree(rows.map(() => 'n/a')));
      continue;
    }
    scenario(client, name, options, async (machine, probe) => agree((await play(machine, probe, client)) ?? rows.map(() => 'yes')));
  }
}
