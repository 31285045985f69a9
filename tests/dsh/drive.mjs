// Plays a scripted model against a real `dsh --profile headless` and reports
// what that model was shown.
//
// A scenario is a list of steps, or { steps, subagents: { TEXT: steps } }; a subagent plays the steps whose TEXT is in
// its prompt. A step is a call, a list of calls for one reply, or a function to run between two calls. A call is
// { tool, args, capture: { name: regex } }, and {{name}}, {{workspace}} and {{home}} are filled in later arguments.

import { spawn } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { delimiter, dirname, join, resolve } from 'node:path'

const MODES = ['read-only', 'workspace-write', 'danger-full-access']
// All that the host inherits: the caller's keys and DSH settings stay out.
const INHERITED = ['LANG', 'TMPDIR', 'TEMP', 'TMP', 'SystemRoot', 'ComSpec', 'PATHEXT']

const textOf = ({ content }) =>
  Array.isArray(content) ? content.map(part => part.text ?? '').join('') : content ?? ''

function fill(value, vars) {
  if (typeof value === 'string') {
    return value.replace(/(\\?)\{\{(\w+)\}\}/g, (whole, escaped, name) => {
      if (escaped) return whole.slice(1)
      if (!vars.has(name)) throw new Error(`nothing was captured as {{${name}}}`)
      return vars.get(name)
    })
  }
  if (Array.isArray(value)) return value.map(item => fill(item, vars))
  if (value === null || typeof value !== 'object') return value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, fill(item, vars)]))
}

/** The model's side of every conversation in one run. */
class ScriptedModel {
  sessions = new Map()
  #callCount = 0

  constructor(scenario, vars) {
    const { steps, subagents = {} } = Array.isArray(scenario) ? { steps: scenario } : scenario
    if (!Array.isArray(steps)) throw new Error('the scenario has no list of steps')
    Object.assign(this, { steps, subagents, vars })
  }

  /** The tool calls that answer this request; none means "finish the turn". */
  answer(sessionId, request) {
    if (!request.tools?.length) return [] // a side request, such as the session title
    const session = this.sessions.get(sessionId) ?? this.#open(sessionId, request)
    this.#collect(session, request.messages)
    while (typeof session.steps[session.played] === 'function') session.steps[session.played++](this.vars)
    if (session.played === session.steps.length) return []
    const calls = [session.steps[session.played]].flat().map(({ tool, args = {}, capture = {} }) => ({
      id: `call_${++this.#callCount}`, step: session.played, tool, args: fill(args, this.vars), capture, result: null,
    }))
    session.played++
    session.calls.push(...calls)
    return calls
  }

  #open(sessionId, { messages, tools }) {
    const prompt = messages.filter(message => message.role === 'user').map(textOf).join('\n')
    const steps = this.sessions.size === 0
      ? this.steps
      : Object.entries(this.subagents).find(([text]) => prompt.includes(text))?.[1] ?? []
    const session = {
      sessionId, steps, played: 0, calls: [], userMessages: [],
      systemPrompt: messages.filter(message => message.role === 'system').map(textOf).join('\n'),
      tools: tools.map(tool => tool.function),
    }
    this.sessions.set(sessionId, session)
    return session
  }

  #collect(session, messages) {
    session.userMessages = messages.filter(message => message.role === 'user').map(textOf)
    for (const call of session.calls.filter(call => call.result === null)) {
      const reply = messages.find(message => message.tool_call_id === call.id)
      if (!reply) throw new Error(`step ${call.step} (${call.tool}) got no result`)
      call.result = textOf(reply)
      for (const [name, pattern] of Object.entries(call.capture)) {
        const match = new RegExp(pattern, 'm').exec(call.result)
        if (!match) throw new Error(`step ${call.step} (${call.tool}): no match for capture "${name}"`)
        this.vars.set(name, match[1] ?? match[0])
      }
    }
  }

  get finished() {
    return this.sessions.size > 0 && [...this.sessions.values()].every(({ played, steps, calls }) =>
      played === steps.length && calls.every(call => call.result !== null))
  }

  report() {
    const [main, ...subagents] = [...this.sessions.values()].map(session => ({
      sessionId: session.sessionId,
      systemPrompt: session.systemPrompt,
      tools: session.tools,
      userMessages: session.userMessages,
      results: session.calls.map(({ step, tool, args, result }) => ({ step, tool, args, result })),
    }))
    return { results: [], ...main, subagents, captures: Object.fromEntries(this.vars) }
  }
}

function streamReply(response, calls) {
  const delta = calls.length === 0 ? { content: 'done' } : {
    tool_calls: calls.map(({ id, tool, args }, index) =>
      ({ index, id, type: 'function', function: { name: tool, arguments: JSON.stringify(args) } })),
  }
  const chunks = [
    { choices: [{ index: 0, delta: { role: 'assistant', ...delta }, finish_reason: null }] },
    {
      choices: [{ index: 0, delta: {}, finish_reason: calls.length === 0 ? 'stop' : 'tool_calls' }],
      usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
    },
  ]
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.end([...chunks.map(chunk => JSON.stringify(chunk)), '[DONE]'].map(data => `data: ${data}\n\n`).join(''))
}

/** Serves `model` on loopback. A scenario error ends the turn and lands in `errors`. */
async function serve(model, errors) {
  const server = createServer(async (request, response) => {
    if (!request.url.endsWith('/chat/completions')) return void response.writeHead(404).end()
    let calls = []
    try {
      const body = JSON.parse(Buffer.concat(await request.toArray()).toString())
      if (errors.length === 0) calls = model.answer(request.headers['x-deepseek-harness-session-id'], body)
    } catch (error) {
      errors.push(error.message)
    }
    streamReply(response, calls)
  })
  await new Promise(listening => server.listen(0, '127.0.0.1', listening))
  return server
}

function runDsh(dsh, args, { cwd, env, timeout }) {
  const [program, ...prefix] = /\.m?js$/.test(dsh) ? [process.execPath, dsh] : [dsh]
  return new Promise(done => {
    const child = spawn(program, [...prefix, ...args], { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] })
    const outcome = { exitCode: null, signal: null, timedOut: false, stdout: '', stderr: '' }
    const timer = setTimeout(() => {
      outcome.timedOut = true
      child.kill()
      setTimeout(() => { // a grandchild may still hold the pipes
        child.kill('SIGKILL')
        child.stdout.destroy()
        child.stderr.destroy()
      }, 5000).unref()
    }, timeout * 1000)
    for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', text => { outcome[name] += text })
    child.on('error', error => { outcome.stderr += error.message })
    child.on('close', (exitCode, signal) => {
      clearTimeout(timer)
      done({ ...outcome, exitCode, signal })
    })
  })
}

/**
 * Runs one scenario and resolves to its report. Keep `workspace` out of /tmp, which bubblewrap replaces.
 */
export async function drive(scenario, options) {
  const {
    dsh = process.env.DSH_BIN ?? 'dsh', sandbox = 'workspace-write', timeout = 120,
    plugins = [], patches = [], path = [], env = {}, prompt = 'Play the scenario.',
  } = options
  if (!options.workspace) throw new Error('a workspace is required')
  if (!MODES.includes(sandbox)) throw new Error(`the sandbox mode must be one of ${MODES.join(', ')}`)
  if (!(timeout > 0)) throw new Error('the timeout must be a positive number of seconds')

  const model = new ScriptedModel(scenario, new Map())
  const directory = dir => (mkdirSync(dir, { recursive: true }), realpathSync(dir))
  const workspace = directory(options.workspace)
  // Not the temp directory: the sandbox treats that differently from a real DSH_HOME.
  const home = directory(options.home ?? mkdtempSync(join(dirname(workspace), 'dsh-home-')))
  const userHome = directory(join(home, 'user-home'))
  model.vars.set('workspace', workspace).set('home', home)

  const errors = []
  const server = await serve(model, errors)
  const url = `http://127.0.0.1:${server.address().port}`
  const program = /[\\/]/.test(dsh) ? resolve(dsh) : dsh
  const launch = {
    cwd: workspace,
    timeout,
    env: {
      ...Object.fromEntries(INHERITED.filter(key => key in process.env).map(key => [key, process.env[key]])),
      PATH: [...path.map(dir => resolve(dir)), process.env.PATH].join(delimiter),
      HOME: userHome,
      USERPROFILE: userHome,
      DSH_HOME: home,
      DSH_PERMISSION_MODE: sandbox,
      DSH_TELEMETRY_DISABLED: '1',
      DEEPSEEK_API_KEY: 'not-a-real-key',
      DEEPSEEK_BASE_URL: url,
      DEEPSEEK_SEARCH_BASE_URL: url,
      npm_config_update_notifier: 'false',
      ...env,
    },
  }

  const installs = []
  let host = null
  try {
    for (const spec of plugins) {
      installs.push({ spec, ...await runDsh(program, ['plugin', '--profile', 'headless', 'add', spec], launch) })
      if (installs.at(-1).exitCode !== 0) errors.push(`could not install ${spec}`)
    }
    if (errors.length === 0) {
      const overlays = patches.flatMap(file => ['--patch', resolve(file)])
      host = await runDsh(program, ['--profile', 'headless', ...overlays, prompt], launch)
      if (host.timedOut) errors.push(`dsh ran for more than ${timeout} s`)
      else if (host.exitCode !== 0) errors.push(`dsh ended with ${host.signal ?? `exit code ${host.exitCode}`}`)
      if (!model.finished) errors.push('the scenario was not played to its end')
    }
  } finally {
    server.closeAllConnections()
    server.close()
    if (!options.home) rmSync(home, { recursive: true, force: true })
  }
  return { ok: errors.length === 0, errors, installs, host, ...model.report() }
}
