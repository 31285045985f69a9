// What the agent deletes, and what it runs inline, can be had back.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { put } from '../support/machine.mjs';

const RULES = 'Overtime starts after 38 hours.\n';
const PROGRAM = 'print("week", 6 * 7)\n'.repeat(10);

export const deleting = [
  {
    name: "the person's file is deleted and comes back, and an inline program is archived",
    rows: ['A file of yours that the agent deletes comes back with `undo`', "An inline program is archived, with the call's description"],
    async play(machine, _probe, { shell, remove }) {
      const names = ['notes/payroll.md', 'rota.md'];
      const files = names.map((name) => `${machine.project}/${name}`);
      for (const file of files) put(file, RULES);
      const { results } = await machine.turn([
        shell(`python - <<'END'\n${PROGRAM}END`),
        shell('rm -r notes'),
        remove?.(files[1]) ?? shell("find . -name 'rota*' -delete"),
      ], { sandbox: 'danger-full-access' });
      assert.match(results[0], /week 42/);
      assert.deepEqual(machine.changes(), []);

      await machine.scratchVault('undo');
      assert.deepEqual(files.map((file) => fs.readFileSync(file, 'utf8')), [RULES, RULES]);
      assert.deepEqual(await machine.archived('(inline python)'), [PROGRAM]);
      const [{ purpose }] = JSON.parse(await machine.scratchVault('find', '--json', 'week')).files;
      return ['yes', purpose === 'step' ? 'yes' : 'without one'];
    },
  },
];

/** For the clients that patch only with some models. */
export async function undoesADeletion(machine, patch) {
  const file = `${machine.project}/payroll.md`;
  put(file, RULES);
  await machine.turn([patch('*** Delete File: payroll.md')]);
  assert.ok(!fs.existsSync(file));
  await machine.scratchVault('undo');
  assert.equal(fs.readFileSync(file, 'utf8'), RULES);
}
