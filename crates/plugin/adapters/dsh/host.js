// The parts of DSH that the adapter touches. A linked plugin cannot import DSH's own types.

/**
 * @typedef {object} Context
 * @property {(event: string, listener: (...args: any[]) => any) => void} on
 * @property {(event: string, ...args: any[]) => void} emit
 * @property {(service: string) => any} get
 * @property {(services: string[], apply: (ctx: Context) => void) => void} inject
 * @property {(setUp: () => () => unknown) => void} effect
 *
 * @typedef {{ cwd?: string, workspaceRoot?: string, parentSession?: string, origin?: string }} Header
 * @typedef {{ id: string, cwd?: string, header?: Header }} HostSession
 * @typedef {{ session: HostSession, status?: string, ctx?: Context }} Agent
 * @typedef {{ name: string, callId: string, arguments: any, agent?: Agent, parent?: unknown, signal?: AbortSignal }} Execution
 * @typedef {{ type: string, text?: string }} Block
 * @typedef {{ what: string, count: number, paths: string[], turns: string[], text: string }} LinePart
 * @typedef {{ model?: string[], person?: string, parts?: LinePart[] }} Notes
 */

/**
 * Tells the person, as far as a terminal can.
 * @param {string} line
 */
export function say(line) {
  process.stderr.write(`${line.replace(/\p{Cc}/gu, ' ')}\n`)
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error)
}

/**
 * Runs part of the set-up. A throw would stop DSH from starting.
 * @param {() => unknown} setUp
 */
export async function attempt(setUp) {
  try {
    await setUp()
  } catch (error) {
    say(`Scratch Vault: ${messageOf(error)}.`)
  }
}

/**
 * Sets something up whenever an optional service is mounted.
 * @param {Context} ctx
 * @param {string} name
 * @param {(service: any, ctx: Context) => void} setUp
 */
export function withService(ctx, name, setUp) {
  ctx.inject([name], inner => void attempt(() => setUp(inner.get(name), inner)))
}

/**
 * The sandbox policy of an agent's session, which can change at any time.
 * @param {Context} ctx
 * @param {Agent | undefined} agent
 * @returns {{ mode: string } | undefined}
 */
export function policyOf(ctx, agent) {
  return ctx.get('sandboxPolicy')?.resolve(agent ? { session: agent.session } : {})
}

/**
 * Whether a person can see our lines: in DSH's page, or on a terminal.
 * @param {Context} ctx
 */
export function isWatched(ctx) {
  return Boolean(ctx.get('connection') ?? process.stderr.isTTY)
}

/**
 * The folder that the agent has moved to, if it has left the workspace's root.
 * @param {Context} ctx
 * @param {Agent | undefined} agent
 * @returns {string | undefined}
 */
export function folderOf(ctx, agent) {
  const folder = agent && ctx.get('workingDirectory')?.get(agent.session)
  return folder === agent?.session.header?.cwd ? undefined : folder
}
