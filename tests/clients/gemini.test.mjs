import assert from 'node:assert/strict';
import { gemini } from './support/gemini.mjs';
import { PROBE, commonScenarios, scenario } from './support/suite.mjs';

const { write, edit, shell } = gemini;

// Headless, Gemini CLI answers its own prompts with a denial. Even in yolo mode it asks about a
// command whose path lies outside the workspace and came from a tool's output.
commonScenarios(gemini, { denied: /denied by policy/, prompted: /denied by policy/, variable: false, confirmsHandover: true });

scenario(gemini, 'relative paths and `dir_path` are followed', {}, async (machine) => {
  await machine.turn([write('_probe.py', PROBE), shell('echo "print(7)" > _probe_seven.py', 'sub')]);
  assert.deepEqual(machine.changes(), []);

  const steps = [edit('_probe.py', '"answer"', '"result"'), shell('python ../_probe.py && python _probe_seven.py', 'sub')];
  const { results } = await machine.turn(steps, { resume: true });
  assert.match(results[1], /result 42\n7/);
  assert.deepEqual(machine.changes(), []);
});
