import assert from 'node:assert/strict';
import { claude } from './support/claude.mjs';
import { PROBE, commonScenarios, scenario } from './support/suite.mjs';

const { write, edit, shell, vaultTool } = claude;

commonScenarios(claude, { denied: /has been denied/, prompted: /requires approval/, variable: true });

scenario(claude, 'the person is told, and a script can be edited once a prompt names it or it is read', {}, async (machine, probe) => {
  const { stdout } = await machine.turn([write(probe, PROBE)]);
  assert.match(stdout, /Scratch Vault set aside _probe\.py/);

  const steps = [edit(probe, '"answer"', '"result"'), shell('python _probe.py')];
  const { results } = await machine.turn(steps, { resume: true, prompt: 'Reword _probe.py' });
  assert.match(results[1], /result 42/);

  const read = { tool: 'Read', args: { file_path: probe } };
  await machine.turn([read, edit(probe, '"result"', '"total"')], { resume: true });
  assert.match((await machine.archived('_probe.py'))[0], /"total"/);
  assert.deepEqual(machine.changes(), []);
});

scenario(claude, 'the shell keeps its folder, and a subagent shares the scripts', {}, async (machine, probe) => {
  const subagent = { tool: 'Agent', args: { description: 'child', prompt: 'child', subagent_type: 'general-purpose', run_in_background: false } };
  await machine.turn([subagent, write(probe, PROBE), undefined, shell('cd sub'), shell('echo "print(7)" > _probe_seven.py')]);
  assert.deepEqual(machine.changes(), []);

  const { results } = await machine.turn([shell('cd sub'), shell('python ../_probe.py && python _probe_seven.py')], { resume: true });
  assert.match(results[1], /answer 42\n7/);
  assert.deepEqual(machine.changes(), []);
});

scenario(claude, 'plan mode cannot promote a script', {}, async (machine, probe) => {
  await machine.turn([write(probe, PROBE)]);
  const [{ id }] = JSON.parse(await machine.scratchVault('list', '--json')).entries;
  const { results } = await machine.turn([vaultTool('scratch_promote', { id, targetPath: 'kept.py' })], { mode: 'plan' });
  assert.match(results[0], /read-only|plan mode/);
  assert.deepEqual(machine.changes(), []);
});
