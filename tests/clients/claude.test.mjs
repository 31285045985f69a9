import assert from 'node:assert/strict';
import fs from 'node:fs';
import { shared } from './scenarios/index.mjs';
import { lineAbout, stallAfterAProbe } from './scenarios/screen.mjs';
import { claude } from './support/claude.mjs';
import { merge, put } from './support/machine.mjs';
import { PROBE, playShared, scenario } from './support/scenario.mjs';
import { ESCAPE } from './support/terminal.mjs';

const { write, edit, shell } = claude;
const read = (file) => ({ tool: 'Read', args: { file_path: file } });

playShared(claude, shared);

scenario(claude, 'a script can be edited once a prompt names it or it is read, and the variables are set once', {}, async (machine, probe) => {
  await machine.turn([write(probe, PROBE), shell('cd sub'), shell('echo "print(7)" > _probe_seven.py')]);
  const variables = () => fs.globSync(`${machine.home}/.claude/session-env/*/*`).map((file) => fs.readFileSync(file, 'utf8')).join('');
  const atFirst = variables();
  assert.match(atFirst, /DSH_SCRATCH/);

  const steps = [read(probe), edit(probe, '"answer"', '"total"'), shell('cd sub'), shell('python ../_probe.py && python _probe_seven.py')];
  assert.match((await machine.turn(steps, { resume: true })).results[3], /total 42\n7/);
  assert.deepEqual(machine.changes(), []);

  const named = await machine.turn([edit(probe, '"total"', '"result"'), shell('python _probe.py')], { resume: true, prompt: 'Reword _probe.py' });
  assert.match(named.results[1], /result 42/);
  assert.deepEqual(variables(), atFirst);
});

scenario(claude, "a workflow's agent keeps its script when the main agent stops", {}, async (machine, probe) => {
  const stopped = `${machine.root}/stopped`;
  const file = `${machine.home}/.claude/settings.json`;
  const { hooks, permissions } = JSON.parse(fs.readFileSync(file, 'utf8'));
  hooks.Stop[0].hooks[0].command = `(${hooks.Stop[0].hooks[0].command}); touch ${stopped}`;
  merge(file, { hooks, permissions: { allow: [...permissions.allow, 'Workflow'] } });

  const screen = await machine.openScreen();
  const once = (condition, step) => () => screen.until(condition).then(() => step);
  machine.model.briefs = { 'Audit the total': [write(probe, PROBE), once(() => fs.existsSync(stopped), edit(probe, '"answer"', '"total"'))] };
  const script = "export const meta = { name: 'audit', description: 'audit', phases: [] }\nawait agent('Audit the ' + 'total')";
  machine.model.steps = [{ tool: 'Workflow', args: { script } }, once(() => fs.existsSync(probe))];
  await screen.enter('Run a workflow.');
  await screen.until(lineAbout('_probe.py'));
  assert.match((await machine.archived('_probe.py'))[0], /"total"/);
});

scenario(claude, 'a notebook that comes to import a script keeps it', {}, async (machine) => {
  const notebook = `${machine.project}/report.ipynb`;
  put(notebook, { cells: [{ id: 'a', cell_type: 'code', source: '1', metadata: {}, outputs: [] }], metadata: {}, nbformat: 4, nbformat_minor: 5 });
  machine.commit();
  const change = { tool: 'NotebookEdit', args: { notebook_path: notebook, cell_id: 'a', new_source: 'import _helpers' } };
  await machine.turn([write(`${machine.project}/_helpers.py`, 'RATE = 2\n'), read(notebook), change]);
  assert.deepEqual(machine.changes(), [' M report.ipynb', '?? _helpers.py']);
});

scenario(claude, 'a script that was committed stays, though Git refuses to answer us', {}, async (machine, probe) => {
  machine.env.GIT_TEST_ASSUME_DIFFERENT_OWNER = '1';
  const git = "git -c safe.directory='*'";
  await machine.turn([write(probe, PROBE), shell(`${git} add _probe.py && ${git} commit -qm probe`)]);
  assert.match((await machine.run(machine.binary, ['doctor'])).stdout, /FAILED +git .*dubious ownership/);
  delete machine.env.GIT_TEST_ASSUME_DIFFERENT_OWNER;
  assert.equal(machine.git('ls-files', '_probe.py'), '_probe.py\n');
  assert.deepEqual(machine.changes(), []);
});

for (const [where, folder] of [['below', 'project/.claude/worktrees/work'], ['beside', 'work']]) {
  scenario(claude, `a worktree ${where} the project loses its probe and keeps what was asked for`, {}, async (machine) => {
    const worktree = `${machine.root}/${folder}`;
    machine.git('worktree', 'add', '-q', '-b', 'work', worktree);
    await machine.turn([
      { tool: 'EnterWorktree', args: { path: worktree } },
      write(`${worktree}/debug_total.py`, PROBE),
      write(`${worktree}/debug_price.py`, PROBE),
      shell('python debug_total.py && echo "MORE = 1" >> app.py'),
    ], { prompt: 'Fix the total in the worktree, and write debug_price.py there.', mode: 'bypassPermissions' });
    assert.equal(machine.git('-C', worktree, 'status', '--porcelain'), ' M app.py\n?? debug_price.py\n');
    assert.deepEqual(await machine.archived('debug_total.py'), [PROBE]);
  });
}

scenario(claude, 'the line survives Esc and /clear', {}, async (machine, probe) => {
  const screen = await machine.openScreen();
  await stallAfterAProbe(machine, screen, probe);
  screen.press(ESCAPE);
  await screen.until(/Interrupted/);
  await screen.enter('/clear');
  await screen.until(lineAbout('_probe.py'));
  assert.deepEqual(machine.changes(), []);
});

scenario(claude, 'doctor knows when the administrator allows only managed hooks', {}, async (machine, probe) => {
  put(`${machine.root}/managed/managed-settings.json`, { allowManagedHooksOnly: true });
  const managed = ['--dev-bind', '/', '/', '--tmpfs', '/etc', '--ro-bind', `${machine.root}/managed`, '/etc/claude-code'];
  const run = machine.run.bind(machine);
  machine.run = (program, args) => run('bwrap', [...managed, program, ...args]);
  await machine.turn([write(probe, PROBE)]);
  assert.ok(fs.existsSync(probe));
  assert.match((await machine.run(machine.binary, ['doctor', 'claude'])).stdout, /FAILED .*allows only its own hooks/);
});
