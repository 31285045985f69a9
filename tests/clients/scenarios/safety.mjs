// Nothing is lost, nothing breaks and nothing is granted.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { PROBE } from '../support/scenario.mjs';

export const safety = [
  {
    name: 'rules that deny and prompt without us still do',
    rows: ['Your deny rules and prompts still apply'],
    needs: 'denied',
    options: { init: false, deny: 'python _probe.py', ask: 'python _other.py' },
    async play(machine, probe, { write, shell, denied, prompted }) {
      const other = `${machine.project}/_other.py`;
      const attempt = async (first, options) => {
        const steps = [...first, shell('python _probe.py'), shell('python _other.py')];
        const { results, stdout, stderr } = await machine.turn(steps, { mayFail: true, ...options });
        for (const refusal of [denied, prompted]) assert.match(results.join('\n') + stdout + stderr, refusal);
        assert.ok(!fs.existsSync(`${machine.project}/ran`), 'a command ran');
      };
      const writes = [probe, other].map((file) => write(file, 'open("ran", "w")\n'));
      await attempt(writes);
      for (const file of [probe, other]) fs.rmSync(file);

      await machine.init();
      await attempt(writes);
      assert.deepEqual(machine.changes(), []);
      await attempt([], { resume: true });
      assert.deepEqual(machine.changes(), []);
    },
  },
  {
    name: 'a read-only session cannot promote a script',
    rows: ['The vault tools keep to a read-only mode'],
    needs: 'readOnly',
    async play(machine, probe, { write, vaultTool, readOnly }) {
      await machine.turn([write(probe, PROBE)]);
      const [{ id }] = JSON.parse(await machine.scratchVault('list', '--json')).entries;
      const { results } = await machine.turn([vaultTool('scratch_promote', { id, targetPath: 'kept.py' })], readOnly);
      assert.match(results[0], /read-only|plan mode/i);
      assert.deepEqual(machine.changes(), []);
    },
  },
  {
    name: 'deny mode refuses the write',
    rows: ['`deny` mode refuses the write'],
    options: { settings: { interceptMode: 'deny' } },
    async play(machine, probe, { write }) {
      const { results } = await machine.turn([write(probe, PROBE)]);
      assert.match(results[0], /throwaway script/);
      assert.deepEqual(machine.changes(), []);
    },
  },
  {
    name: 'the next start finishes what a crash left, but for a file that has changed since',
    rows: ['The next start finishes what a crash left'],
    async play(machine, probe, { write }) {
      const other = `${machine.project}/_other.py`;
      const crash = () => void machine.child.kill('SIGKILL');
      await machine.turn([write(probe, PROBE), write(other, 'pass\n'), crash], { mayFail: true });
      fs.appendFileSync(other, '# mine now\n');

      await machine.turn([]);
      assert.deepEqual(machine.changes(), ['?? _other.py']);
      assert.deepEqual(await machine.archived('_probe.py'), [PROBE]);
    },
  },
  {
    name: 'without the binary every call still goes ahead',
    rows: ['Calls go ahead if the binary is gone'],
    async play(machine, probe, { write, shell }) {
      fs.rmSync(machine.binary);
      const { results } = await machine.turn([write(probe, PROBE), shell('python _probe.py')]);
      assert.match(results[1], /answer 42/);
      assert.deepEqual(machine.changes(), ['?? _probe.py']);
    },
  },
];
