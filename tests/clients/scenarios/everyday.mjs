// What a turn leaves behind.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { PROBE } from '../support/scenario.mjs';

const copiesOfGuidance = (saw) => saw.split('## Throwaway scripts').length - 1;

export const everyday = [
  {
    name: 'a turn is reviewed, and its probe works again after a resume',
    rows: [
      'A requested script stays, a probe goes, a summary is pointed out',
      'The final message counts as evidence',
      'A script that was set aside runs and is edited by its old name',
      'The model has one copy of the guidance, after a resume too',
      '`$DSH_SCRATCH` in the shell',
    ],
    async play(machine, probe, { write, edit, shell, readBeforeEdit }) {
      const { project } = machine;
      const run = shell('python _probe.py');
      const first = await machine.turn([
        write(probe, PROBE),
        run,
        shell('echo "ROUNDED = True" >> app.py'),
        write(`${project}/check_prices.py`, PROBE),
        write(`${project}/FIX_SUMMARY.md`, '# Fix summary\n\nThe total is rounded now.\n'),
        { say: 'The total is rounded now.' },
      ], { prompt: 'Round the total, and write me a script that checks prices.' });
      assert.match(first.results[1], /answer 42/);
      assert.doesNotMatch(first.saw, /\[scratch-vault\]/);
      assert.deepEqual(machine.changes(), [' M app.py', '?? FIX_SUMMARY.md', '?? check_prices.py']);
      assert.deepEqual(await machine.archived('_probe.py'), [PROBE]);
      assert.deepEqual(await machine.named(), ['FIX_SUMMARY.md']);
      machine.commit();

      const reads = readBeforeEdit ? [readBeforeEdit(probe)] : [];
      const second = await machine.turn([
        ...reads,
        run,
        edit(probe, 'import app', 'import app; app.ANSWER += 1'),
        run,
        shell('[ -d "$DSH_SCRATCH" ] && echo "print(6 * 7)" > "$DSH_SCRATCH/sum.py" && python "$DSH_SCRATCH/sum.py"'),
        write(`${project}/debug_total.py`, PROBE),
        // Its twin, of which the final message says nothing, has to go.
        write(`${project}/debug_tax.py`, PROBE),
        shell('python debug_total.py && python debug_tax.py && echo "CHECKED = True" >> app.py'),
        { say: 'That is fixed. I added `debug_total.py` for you: run it with `python debug_total.py` whenever you need the total.' },
      ], { resume: true, prompt: 'The total is still wrong.' });
      const [before, , after, inScratch] = second.results.slice(reads.length);
      assert.match(before, /answer 42/);
      assert.match(after, /answer 43/);
      assert.deepEqual(machine.changes(), [' M app.py', '?? debug_total.py']);
      assert.match((await machine.archived('_probe.py'))[0], /ANSWER \+= 1/);
      assert.deepEqual([first.saw, second.saw].map(copiesOfGuidance), [1, 1]);

      const hasVariable = /^42$/m.test(inScratch);
      assert.equal(first.saw.includes('$DSH_SCRATCH'), hasVariable, 'the guidance has to promise what is there');
      assert.equal((await machine.archived('sum.py')).length, Number(hasVariable));
      await machine.scratchVault('doctor', machine.client.name);
      return ['yes', 'yes', 'yes', 'yes', hasVariable ? 'yes' : 'no'];
    },
  },
  {
    name: "what the shell and another server's tool write is set aside, and stays out of `git add -A`",
    rows: ['Shell writes are set aside, and stay out of `git add -A`', "So is what another MCP server's tool writes"],
    options: { otherServer: true },
    async play(machine, _probe, { shell, serverTool }) {
      const { results } = await machine.turn([
        shell(`cat > _probe.py <<'END'\n${PROBE}END\npython _probe.py; false`),
        serverTool('files', 'save', { target: `${machine.project}/_seven.py`, body: 'print(7)\n' }),
        shell('python _seven.py; echo "MORE = 1" >> app.py'),
        shell('git add -A'),
        shell('python _probe.py'),
      ], { sandbox: 'danger-full-access', approveTools: true });
      assert.match(results[0], /answer 42/);
      assert.match(results[1], /saved/);
      assert.match(results[4], /answer 42/);
      assert.deepEqual(machine.changes(), ['M  app.py']);
      assert.deepEqual(await machine.archived('_seven.py'), ['print(7)\n']);
    },
  },
  {
    name: "a subagent is guided and shares the scripts, and its brief is not the person's words",
    rows: ['A subagent shares the scripts', 'A subagent gets the guidance'],
    needs: 'subagent',
    async play(machine, probe, { write, shell, subagent }) {
      let isGuided;
      const child = (request) => {
        isGuided = copiesOfGuidance(JSON.stringify(request)) > 0;
        return write(probe, PROBE);
      };
      const written = Promise.withResolvers();
      machine.model.briefs = { 'Write _probe.py for me': [child, () => written.resolve()] };
      const run = () => written.promise.then(() => shell('python _probe.py; echo "MORE = 1" >> app.py'));
      const { results } = await machine.turn([...subagent('Write _probe.py for me'), run]);
      assert.match(results.at(-1), /answer 42/);
      assert.deepEqual(machine.changes(), [' M app.py']);
      assert.deepEqual(await machine.archived('_probe.py'), [PROBE]);
      return ['yes', isGuided ? 'yes' : 'no'];
    },
  },
  {
    name: 'the tools know the session, and `run_script` is offered only where it runs',
    rows: ['The vault tools know the session', '`run_script`'],
    async play(machine, probe, { write, vaultTool, results }) {
      const field = (name, request) => JSON.parse(results(request).at(-1).match(new RegExp(`"${name}": ?("(?:[^"\\\\]|\\\\.)*")`))[1]);
      let session;
      const turn = await machine.turn([
        write(probe, PROBE),
        vaultTool('scratch_list', {}),
        (request) => {
          session = field('currentSessionId', request);
          return vaultTool('scratch_promote', { id: field('id', request), targetPath: '_probe.py' });
        },
      ], { approveTools: true });
      assert.ok(fs.existsSync(probe));
      const { entries } = JSON.parse(await machine.scratchVault('list', '--json'));
      assert.deepEqual(entries.map((entry) => entry.sessionId), [session]);
      if (!turn.saw.includes('run_script')) return ['yes', 'no'];

      const ran = await machine.turn([vaultTool('run_script', { language: 'python', code: PROBE, description: 'probe' })]);
      assert.match(ran.results[0], /answer 42/);
      return ['yes', 'yes'];
    },
  },
];
