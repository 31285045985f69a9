// What only a person at the client's own interface sees.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { put } from '../support/machine.mjs';
import { PROBE } from '../support/scenario.mjs';

/** The line for the person, if it names this file. Its group is the command. */
export const lineAbout = (name) => new RegExp(`set aside \\((/scratch|scratch:) (?:undo|keep NAME)\\).*${name}`);

/** Plays a turn with a probe, and types the command that the line names. Returns that command. */
export async function undoAProbe(machine, screen, probe) {
  const { write, shell } = machine.client;
  await machine.say(screen, 'Find out why the answer is wrong.', [write(probe, PROBE), shell('python _probe.py; echo "MORE = 1" >> app.py')]);
  await screen.until(lineAbout('_probe.py'));
  assert.ok(!fs.existsSync(probe));

  // The line has to be there still, a turn later.
  await machine.say(screen, 'Thank you.', []);
  const [, command] = lineAbout('_probe.py').exec(screen.text);
  await machine.command(screen, `${command} undo`, () => fs.existsSync(probe));
  assert.equal(fs.readFileSync(probe, 'utf8'), PROBE);
  return command;
}

export const screen = [
  {
    name: 'the person is told, and the command lists, undoes, keeps and tidies with no model turn',
    rows: ['The line for you stays on screen', 'Lists, undoes, keeps and tidies with no model turn', 'The line of a headless run'],
    async play(machine, probe, { write }) {
      const earlier = `${machine.project}/_earlier.py`;
      const { stdout, stderr } = await machine.turn([write(earlier, PROBE)], { asText: true });
      const wasPrinted = lineAbout('_earlier.py').test(stdout + stderr);

      const screen = await machine.openScreen();
      const command = await undoAProbe(machine, screen, probe);
      if (!wasPrinted) assert.match(screen.text, lineAbout('_earlier.py'));

      const [{ id }] = JSON.parse(await machine.scratchVault('list', '--json')).entries;
      await machine.command(screen, `${command} list`, new RegExp(id));
      await machine.command(screen, `${command} keep _earlier.py`, () => fs.existsSync(earlier));
      put(`${machine.project}/nul`, '');
      await machine.command(screen, `${command} tidy --apply`, () => !fs.existsSync(`${machine.project}/nul`));
      assert.deepEqual(machine.changes(), [' M app.py', '?? _earlier.py', '?? _probe.py']);
      return ['yes', `\`${command}\``, wasPrinted ? 'is printed' : 'waits for you'];
    },
  },
  {
    name: 'a command that outlives the turn still finds its script',
    rows: ['A command that outlives the turn keeps its script'],
    needs: 'slowShell',
    async play(machine, probe, { write, slowShell }) {
      const [gate, notes] = [`${machine.root}/gate`, `${machine.project}/sub/notes.txt`];
      const spent = `${machine.project}/_spent.py`;
      const screen = await machine.openScreen();
      const command = `until [ -e ${gate} ]; do sleep 0.1; done; python _probe.py > sub/notes.txt 2>&1`;
      // The line about the other script shows that the turn has ended.
      await machine.say(screen, 'Find out why the answer is wrong.', [write(probe, PROBE), write(spent, 'pass\n'), slowShell(command)], lineAbout('_spent.py'));

      put(gate, '');
      await screen.until(() => !['notes\n', ''].includes(fs.readFileSync(notes, 'utf8')));
      assert.equal(fs.readFileSync(notes, 'utf8'), 'answer 42\n');
    },
  },
];

/** Starts a turn that writes a probe and then waits for the model. Returns once it waits. */
export async function stallAfterAProbe(machine, screen, probe) {
  let isStalled = false;
  machine.model.steps = [machine.client.write(probe, PROBE), () => new Promise(() => (isStalled = true))];
  await screen.enter('Find out why the answer is wrong.');
  await screen.until(() => isStalled);
}
