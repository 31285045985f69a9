import assert from 'node:assert/strict';
import { opencode } from './support/opencode.mjs';
import { PROBE, commonScenarios, scenario } from './support/suite.mjs';

const { write, shell, vaultTool } = opencode;

commonScenarios(opencode, { denied: /rule which prevents/, prompted: /permission requested/, variable: true });

scenario(opencode, 'patches and `workdir` are followed', { modelName: 'gpt-5' }, async (machine) => {
  const patch = (body) => ({ tool: 'apply_patch', args: { patchText: `*** Begin Patch\n${body}\n*** End Patch` } });
  await machine.turn([patch('*** Add File: sub/_probe_seven.py\n+print(7)\n*** Add File: report.py\n+pass')]);
  assert.deepEqual(machine.changes(), ['?? report.py']);

  const steps = [patch('*** Update File: sub/_probe_seven.py\n@@\n-print(7)\n+print(7 * 7)'), shell('python _probe_seven.py', 'sub')];
  const { results } = await machine.turn(steps, { resume: true });
  assert.match(results[1], /^49$/m);
  assert.deepEqual(machine.changes(), ['?? report.py']);
});

scenario(opencode, "a subagent's script lasts until its parent's turn ends", {}, async (machine, probe) => {
  const subagent = { tool: 'task', args: { description: 'child', prompt: 'child', subagent_type: 'general' } };
  const stillThere = () => {
    assert.deepEqual(machine.changes(), ['?? _probe.py']);
    return shell('python _probe.py');
  };
  const { results } = await machine.turn([subagent, write(probe, PROBE), undefined, stillThere]);
  assert.match(results.at(-1), /answer 42/);
  assert.deepEqual(machine.changes(), []);
});

scenario(opencode, 'the plan agent cannot promote a script', {}, async (machine, probe) => {
  await machine.turn([write(probe, PROBE)]);
  const [{ id }] = JSON.parse(await machine.scratchVault('list', '--json')).entries;
  const { results } = await machine.turn([vaultTool('scratch_promote', { id, targetPath: 'kept.py' })], { agent: 'plan' });
  assert.match(results[0], /read-only/);
  assert.deepEqual(machine.changes(), []);
});
