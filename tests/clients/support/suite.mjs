// What has to hold in every client, after a real `init`.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { Machine, put, skip } from './machine.mjs';

export const PROBE = 'import app\nprint("answer", app.ANSWER)\n';

/** Declares a test on a new machine. With `init: false` the test runs `init` itself. */
export function scenario(client, name, options, body) {
  test(`${client.name}: ${name}`, { skip }, async (t) => {
    const machine = await Machine.create(t, client, options);
    if (options.settings) put(`${machine.vaultDir}/scratch-vault.json`, options.settings);
    if (options.init !== false) await machine.init();
    await body(machine, `${machine.project}/_probe.py`);
  });
}

/**
 * `denied` and `prompted` match what the client says when a rule denies a command, and when a
 * headless run meets a prompt. `variable` is whether its shell gets `$DSH_SCRATCH`.
 * `confirmsHandover` is whether it always asks before running the command that `run_script` returns.
 */
export function commonScenarios(client, { denied, prompted, variable, confirmsHandover = false }) {
  const { write, edit, shell, vaultTool } = client;
  const run = shell('python _probe.py');

  scenario(client, 'a probe runs, is collected, and runs again after a resume', {}, async (machine, probe) => {
    const first = await machine.turn([write(probe, PROBE), run, write(`${machine.project}/report.py`, 'pass\n')]);
    assert.match(first.results[1], /answer 42/);
    assert.match(first.saw, /Throwaway scripts/);
    assert.equal(first.saw.includes('$DSH_SCRATCH'), variable);
    assert.match(first.saw, /\[scratch-vault\] _probe\.py/);
    assert.deepEqual(machine.changes(), ['?? report.py']);
    assert.deepEqual(await machine.archived('_probe.py'), [PROBE]);

    const second = await machine.turn([run, edit(probe, 'import app', 'import app; app.ANSWER += 1'), run], { resume: true });
    assert.match(second.results[0], /answer 42/);
    assert.match(second.results[2], /answer 43/);
    assert.match(second.saw, /Moved out of the workspace/);
    assert.deepEqual(machine.changes(), ['?? report.py']);
    assert.match((await machine.archived('_probe.py'))[0], /ANSWER \+= 1/);

    await machine.scratchVault('doctor', client.name);
  });

  scenario(client, 'what the shell writes is collected, and before `git add -A`', {}, async (machine) => {
    const { results } = await machine.turn([
      shell(`cat > _probe.py <<'EOF'\n${PROBE}EOF\npython _probe.py; false`),
      shell('echo "print(7)" > _seven.py; echo "MORE = 1" >> app.py'),
      shell('git add -A'),
      run,
    ], { sandbox: 'danger-full-access' });
    assert.match(results[0], /answer 42/);
    assert.match(results[3], /answer 42/);
    assert.deepEqual(machine.changes(), ['M  app.py']);
    assert.deepEqual(await machine.archived('_seven.py'), ['print(7)\n']);
  });

  for (const [rule, what, refusal] of [['deny', 'denies', denied], ['ask', 'prompts', prompted]]) {
    scenario(client, `a rule that ${what} without us still ${what}`, { init: false, [rule]: 'python _probe.py' }, async (machine, probe) => {
      const attempt = async (steps, options) => {
        const { results, stdout, stderr } = await machine.turn(steps, { mayFail: true, ...options });
        assert.match(results.at(-1) + stdout + stderr, refusal);
        assert.ok(!fs.existsSync(`${machine.project}/ran`), 'the command ran');
      };
      const steps = [write(probe, 'open("ran", "w")\n'), run];
      await attempt(steps);
      fs.rmSync(probe);

      await machine.init();
      await attempt(steps);
      assert.deepEqual(machine.changes(), []);
      assert.equal((await machine.archived('_probe.py')).length, 1);
      await attempt([run], { resume: true });
      assert.deepEqual(machine.changes(), []);
    });
  }

  scenario(client, 'the next start finishes what a crash left, but for a changed file', {}, async (machine, probe) => {
    const other = `${machine.project}/_other.py`;
    const crash = () => void machine.child.kill('SIGKILL');
    await machine.turn([write(probe, PROBE), write(other, 'pass\n'), crash], { mayFail: true });
    fs.appendFileSync(other, '# mine now\n');
    assert.deepEqual(machine.changes(), ['?? _other.py', '?? _probe.py']);

    await machine.turn([]);
    assert.deepEqual(machine.changes(), ['?? _other.py']);
    assert.deepEqual(await machine.archived('_probe.py'), [PROBE]);
  });

  scenario(client, 'the MCP tools know the session, and run_script leaves running to the shell', {}, async (machine, probe) => {
    const resultOf = (request) => client.results(request).at(-1);
    const field = (name, request) => JSON.parse(resultOf(request).match(new RegExp(`"${name}": ?("(?:[^"\\\\]|\\\\.)*")`))[1]);
    let session;
    const { results } = await machine.turn([
      vaultTool('run_script', { language: 'python', code: `${PROBE}open("ran", "w")\n`, description: 'probe' }),
      (request) => {
        assert.deepEqual(machine.changes(), []);
        return shell(field('command', request));
      },
      write(probe, PROBE),
      vaultTool('scratch_list', {}),
      (request) => {
        session = field('currentSessionId', request);
        return vaultTool('scratch_promote', { id: field('id', request), targetPath: '_probe.py' });
      },
    ], { approveTools: true });
    assert.match(results[1], confirmsHandover ? prompted : /answer 42/);
    assert.deepEqual(machine.changes(), confirmsHandover ? ['?? _probe.py'] : ['?? _probe.py', '?? ran']);
    const { entries } = JSON.parse(await machine.scratchVault('list', '--json'));
    assert.deepEqual(entries.map((entry) => entry.sessionId), [session, session]);
  });

  scenario(client, 'deny mode refuses the write, and report mode only records it', { settings: { interceptMode: 'deny' } }, async (machine, probe) => {
    const { results } = await machine.turn([write(probe, PROBE)]);
    assert.match(results[0], /looks like a throwaway script/);
    assert.deepEqual(machine.changes(), []);

    put(`${machine.vaultDir}/scratch-vault.json`, { interceptMode: 'report' });
    await machine.turn([write(probe, PROBE)]);
    assert.deepEqual(machine.changes(), ['?? _probe.py']);
    assert.match(await machine.scratchVault('status'), /_probe\.py/);
  });

  scenario(client, 'without the binary every call still goes ahead', {}, async (machine, probe) => {
    fs.rmSync(machine.binary);
    const { results } = await machine.turn([write(probe, PROBE), run]);
    assert.match(results[1], /answer 42/);
    assert.deepEqual(machine.changes(), ['?? _probe.py']);
  });

  scenario(client, 'it can be set up for one project, and removed again', { init: false }, async (machine, probe) => {
    await machine.init('--project');
    await machine.turn([write(probe, PROBE)]);
    assert.ok(!fs.existsSync(probe));
    await machine.scratchVault('doctor', client.name);

    await machine.scratchVault('uninstall', client.name, '--project');
    const { saw } = await machine.turn([write(probe, PROBE)]);
    assert.doesNotMatch(saw, /scratch_promote/);
    assert.ok(fs.existsSync(probe));
  });

  if (variable) {
    scenario(client, 'a script run from $DSH_SCRATCH is archived', {}, async (machine) => {
      const { results } = await machine.turn([shell('echo "print(6 * 7)" > "$DSH_SCRATCH/sum.py" && python "$DSH_SCRATCH/sum.py"')]);
      assert.match(results[0], /\b42\b/);
      assert.deepEqual(machine.changes(), []);
      assert.deepEqual(await machine.archived('sum.py'), ['print(6 * 7)\n']);
    });
  }
}
