// An agent that changes folder, outruns its timeout, or hands a file over. Each scenario starts at the workspace's root.
import { PY, bash, call, read, scenario, write } from '../steps.mjs'

const P = '_probe_§.py'
const REAL = { [`tools/${P}`]: 'real = 1\n' }
const cd = folder => call('working_directory', { cd: folder })
const outruns = (command, seconds = 1.5) => [
  { ...bash(`sleep ${seconds}; ${command}`, 'moved to background', { timeoutMs: 500 }), capture: { job: 'background job ([\\w-]+)' } },
  { ...call('job_output', { job_id: '{{job}}', wait: true }), expect: 'OK!' },
]

export default [
  scenario('a write belongs to the folder', [`tools/${P}`], [cd('tools'), write(P, PY), cd('..'), bash(`python tools/${P}`, 'OK!')]),
  scenario('a real file is not diverted', [], [cd('tests'), write('test_fix_§.py', PY)]),
  scenario('a held script does not hide a real file', [P], [write(P, 'held = 1\n'), cd('tools'), read(P, 'real = 1')], REAL),
  scenario('a write reaches the real file', [], [cd('tools'), read(P), write(P, PY), bash(`python ${P}`, 'OK!')], REAL),
  scenario('a command finds a held script', [P], [write(P, PY), cd('shop'), bash(`python ../${P}`, 'OK!')]),
  scenario('workdir starts at the folder', [P], [write(P, PY), cd('shop'), bash(`python ${P}`, 'OK!', { workdir: '..' })]),
  scenario('a heredoc is collected', [`tools/${P}`], [cd('tools'), bash(`cat > ${P} <<'EOF'\n${PY}EOF\npython ${P}`, 'OK!')]),
  scenario('a folder outside the workspace', [P], [write(P, PY), cd('..'), bash(`python project/${P}`, 'OK!'), read(P, 'not found')]),
  scenario('a loan outlasts the timeout', [P], [write(P, `${PY}__file__\n`), ...outruns(`python ${P}`), bash('true')]),
  scenario('a heredoc outlasts the timeout', [P], [...outruns(`echo '${PY.trim()}' > ${P}; python ${P}`), bash('true')]),
  scenario('a job that is killed still collects', [P], [
    outruns(`echo 'import time; time.sleep(60)' > ${P}; python ${P}`, 0)[0],
    bash(`until [ -s ${P} ]; do sleep 0.1; done`),
    call('job_kill', { job_id: '{{job}}' }),
    call('job_output', { job_id: '{{job}}', wait: true }),
    bash('true'),
  ]),
  scenario('a presented script stays', [], [write(P, PY), cd('shop'), { ...call('present', { files: [{ path: `../${P}` }] }), expect: 'Presented' }]),
].map(({ steps, ...rest }) => ({ ...rest, steps: [...steps, cd('{{workspace}}')] }))
