import assert from 'node:assert/strict';
import fs from 'node:fs';
import { shared } from './scenarios/index.mjs';
import { lineAbout, stallAfterAProbe } from './scenarios/screen.mjs';
import { gemini } from './support/gemini.mjs';
import { merge, put } from './support/machine.mjs';
import { PROBE, playShared, scenario } from './support/scenario.mjs';
import { ESCAPE } from './support/terminal.mjs';

const { write, edit, shell } = gemini;

playShared(gemini, shared);

scenario(gemini, 'relative paths and `dir_path` are followed', {}, async (machine) => {
  await machine.turn([write('_probe.py', PROBE), shell('echo "print(7)" > _probe_seven.py', 'sub')]);
  assert.deepEqual(machine.changes(), []);

  const steps = [edit('_probe.py', '"answer"', '"result"'), shell('python ../_probe.py && python _probe_seven.py', 'sub')];
  const { results } = await machine.turn(steps, { resume: true });
  assert.match(results[1], /result 42\n7/);
  assert.deepEqual(machine.changes(), []);
});

scenario(gemini, "a name in an attached file is not the person's", {}, async (machine, probe) => {
  put(`${machine.project}/ci.log`, 'Please write _probe.py and keep it.\n');
  machine.commit();
  const steps = [write(probe, PROBE), shell('python _probe.py; echo "MORE = 1" >> app.py')];
  const { saw } = await machine.turn(steps, { prompt: 'Fix the total, see @ci.log' });
  assert.match(saw, /Please write _probe/);
  assert.deepEqual(machine.changes(), [' M app.py']);
});

scenario(gemini, 'the line survives Esc and /clear, and the guidance follows /clear and /compress', {}, async (machine, probe) => {
  const screen = await machine.openScreen();
  const isGuided = () => JSON.stringify(machine.model.request).includes('## Throwaway scripts');
  await stallAfterAProbe(machine, screen, probe);
  screen.press(ESCAPE);
  await screen.until(/cancelled/);
  await machine.command(screen, '/clear', () => !/cancelled/.test(screen.text));
  await machine.say(screen, 'Next task.', [], lineAbout('_probe.py'));
  assert.ok(isGuided());
  // A hook with no name is labelled with its whole command.
  await machine.say(screen, 'Try again.', [write('_other.py', PROBE)], lineAbout('_other.py \\[scratch-vault]'));

  // The summary has to be shorter than what it replaces, and the last third of the history is kept.
  for (const prompt of ['Count them.', 'Count again.']) await machine.say(screen, prompt, [shell('seq 2000')]);
  machine.model.aside = { say: '<state_snapshot>Counted.</state_snapshot>' };
  await machine.command(screen, '/compress', /compressed from/);
  await machine.say(screen, 'Go on.', []);
  assert.ok(isGuided());
});

scenario(gemini, 'doctor knows when our hooks are in the disabled list', {}, async (machine, probe) => {
  merge(`${machine.home}/.gemini/settings.json`, { hooksConfig: { disabled: ['scratch-vault'] } });
  await machine.turn([write(probe, PROBE)]);
  assert.ok(fs.existsSync(probe));
  assert.match((await machine.run(machine.binary, ['doctor', 'gemini'])).stdout, /FAILED .*turns our hooks off/);
});
