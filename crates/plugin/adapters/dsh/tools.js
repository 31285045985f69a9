// Registers the engine's tools.

import { messageOf, policyOf, withService } from './host.js'

/** @import { Context, Execution } from './host.js' */
/** @import { Sessions } from './sessions.js' */
/** @typedef {{ name: string, description: string, parameters: object }} Tool */

/** A tool may work through a whole vault, and is not safe to repeat. */
export const SLOW_AND_UNREPEATED = { timeoutMs: 120_000, repeat: false }

/**
 * @param {Context} ctx
 * @param {Tool} tool
 * @param {(args: unknown, exec: Execution) => Promise<object>} run
 */
function register(ctx, { name, description, parameters }, run) {
  ctx.get('tools').register({
    name,
    description,
    parameters,
    output: {
      schema: { type: 'object', additionalProperties: true },
      render: (/** @type {unknown} */ _args, /** @type {object} */ value) => [{ type: 'text', text: JSON.stringify(value, null, 2) }],
    },
    execute: (/** @type {unknown} */ args, /** @type {Execution} */ exec) =>
      run(args, exec).catch(cause => Promise.reject(new Error(`${name}: ${messageOf(cause)}`, { cause }))),
  })
}

/**
 * Runs the script through the host's shell, so the session's sandbox applies.
 * @param {Context} ctx
 * @param {Sessions} sessions
 * @param {unknown} args
 * @param {Execution} exec
 */
async function runScript(ctx, sessions, args, exec) {
  const { agent, signal } = exec
  const shell = ctx.get('shell')
  const callId = `${exec.callId} ${agent?.session.id}`
  const speaks = process.platform === 'win32' || /pwsh/i.test(shell.constructor.name) ? 'pwsh' : 'bash'
  await sessions.start(agent)
  const request = { session: sessions.params(agent), callId, arguments: args, shell: speaks }
  const { command, cwd, timeoutMs, result, notes } = await sessions.client.request('prepareScript', request, SLOW_AND_UNREPEATED)
  sessions.queue(agent, notes)
  try {
    const dshEnv = ctx.get('shellEnv')?.collect(exec)
    const spec = shell.resolve({ command, workdir: cwd, timeoutMs, signal, dshEnv, sandboxPolicy: policyOf(ctx, agent) })
    const ran = typeof shell.run === 'function' ? await shell.run(spec) : await (await shell.execute(spec)).result()
    return {
      ...result,
      exitCode: ran.exitCode ?? null,
      timedOut: ran.timedOut === true,
      aborted: ran.aborted === true,
      stdout: ran.stdout.text,
      stderr: ran.stderr.text,
      stdoutTruncated: ran.stdout.truncated === true,
      stderrTruncated: ran.stderr.truncated === true,
      // DSH refuses a value with an undefined member.
      sandbox: JSON.parse(JSON.stringify(ran.sandbox ?? null)),
    }
  } finally {
    sessions.queue(agent, (await sessions.tell(agent, 'after', { callId }))?.notes)
  }
}

/**
 * @param {Context} ctx
 * @param {Sessions} sessions
 * @param {Tool[]} tools
 */
export function registerTools(ctx, sessions, tools) {
  for (const tool of tools) {
    if (tool.name === 'run_script') {
      withService(ctx, 'shell', (_shell, inner) => {
        register(inner, tool, (args, exec) => runScript(inner, sessions, args, exec))
        sessions.hasRunScript = true
        inner.effect(() => () => (sessions.hasRunScript = false))
      })
      continue
    }
    register(ctx, tool, async (args, { agent }) => {
      const request = { session: sessions.params(agent), name: tool.name, arguments: args }
      const result = await sessions.client.request('tool', request, SLOW_AND_UNREPEATED)
      if (!result.sessionShape) return result
      return { ...result, sessionShape: { hasHeaderCwd: Boolean(agent?.session.header?.cwd), hasFlatCwd: Boolean(agent?.session.cwd) } }
    })
  }
}
