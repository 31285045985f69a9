// Turns DSH's tool calls into the engine's, and applies its decisions.

import { randomUUID } from 'node:crypto'
import { Freshness } from './freshness.js'

/** @import { Block, Context, Execution } from './host.js' */
/** @import { Sessions } from './sessions.js' */
/** @typedef {{ kind: string, path?: string, command?: string } & Record<string, unknown>} Call */

/** Longer text is cut: no vault takes it, and the engine only needs to see that it is too long. */
const LONGEST_CONTENT = 64 * 2 ** 20

/** @type {Record<string, string>} */
const EDITOR_COMMANDS = { view: 'read', create: 'write', str_replace: 'edit', insert: 'edit' }

/**
 * The engine's form of a call, and the argument that a decision replaces.
 * @param {Context} ctx
 * @param {Execution} exec
 * @returns {[Call, string] | undefined}
 */
function translate(ctx, { name, arguments: args, agent }) {
  /** @type {(kind: string | undefined, key: string, content?: unknown) => [Call, string] | undefined} */
  const file = (kind, key, content = '') => {
    if (!kind || typeof args?.[key] !== 'string' || typeof content !== 'string') return undefined
    return [{ kind, path: args[key], ...(kind === 'write' && { content: content.slice(0, LONGEST_CONTENT) }) }, key]
  }
  /** @type {(key: string, rest: object) => [Call, string] | undefined} */
  const shell = (key, rest) => (typeof args?.[key] === 'string' ? [{ kind: 'shell', command: args[key], ...rest }, key] : undefined)

  switch (name) {
    case 'write':
      return file('write', 'file_path', args?.content)
    case 'edit':
      return file('edit', 'file_path')
    case 'read':
    case 'read_image':
    case 'lsp':
      return file('read', 'file_path')
    case 'grep':
    case 'glob':
      return file('read', 'path')
    case 'str_replace_editor':
      return file(EDITOR_COMMANDS[args?.command], 'path', args?.file_text ?? '')
    case 'terminal_send':
      return shell('text', { shell: process.platform === 'win32' ? 'pwsh' : 'bash', background: true, persistent: `${args?.sessionId}` })
    case 'bash':
    case 'pwsh': {
      // The persistent shells have the same names, but no `workdir`. Newer hosts keep a folder of their own.
      const isFresh = ctx.get('tools').get(name, agent)?.parameters?.properties?.workdir && !ctx.get('workingDirectory')
      return shell('command', {
        shell: name,
        cwd: typeof args?.workdir === 'string' ? args.workdir : undefined,
        background: args?.run_in_background === true,
        persistent: isFresh ? undefined : `${name} ${agent?.session.id}`,
      })
    }
  }
}

/**
 * Adds notes to the last block, as DSH shows a command's result as a terminal only if it is one block.
 * @param {Block[]} content
 * @param {string} text
 */
function withNote(content, text) {
  const last = content.at(-1)
  if (last?.type !== 'text') return [...content, { type: 'text', text: `\n${text}` }]
  return [...content.slice(0, -1), { ...last, text: `${last.text}${last.text?.endsWith('\n') ? '' : '\n'}${text}` }]
}

/**
 * @param {Context} ctx
 * @param {Sessions} sessions
 */
export function interceptCalls(ctx, sessions) {
  const freshness = new Freshness(ctx)
  /** @type {WeakMap<Execution, string[]>} */
  const notesByCall = new WeakMap()

  ctx.on('tools/execute', async (/** @type {Execution} */ exec, /** @type {() => Promise<unknown>} */ next) => {
    const { agent, arguments: typed } = exec
    let translated
    try {
      translated = agent && sessions.top(agent.session).workspace ? translate(ctx, exec) : undefined
    } catch (error) {
      sessions.report(agent, error)
    }
    if (!agent || !translated) return next()

    const [call, key] = translated
    // Call ids come from the model, so two agents of one session may use the same.
    const callId = agent.session.id === sessions.top(agent.session).id ? exec.callId : `${exec.callId} ${agent.session.id}`
    const ruling = await sessions.tell(agent, 'before', { callId, call })
    sessions.keep(agent, ruling?.notes)
    if (ruling?.decision === 'deny') {
      return { isError: true, error: { message: ruling.reason }, content: [{ type: 'text', text: `Error: ${ruling.reason}` }] }
    }
    const replacement = ruling?.path ?? ruling?.command
    if (replacement) exec.arguments = { ...typed, [key]: replacement }
    try {
      return call.path ? await freshness.around(exec, call.path, replacement, next) : await next()
    } finally {
      exec.arguments = typed
      const { notes } = (await sessions.tell(agent, 'after', { callId })) ?? {}
      sessions.keep(agent, { person: notes?.person })
      notesByCall.set(exec, notes?.model ?? [])
    }
  })

  // A note added any earlier is dropped.
  ctx.on('tools/post-execute', async (/** @type {Execution} */ exec, /** @type {any} */ result, /** @type {() => Promise<any>} */ next) => {
    const decision = await next()
    const text = [...(exec.agent ? sessions.takeNotes(exec.agent) : []), ...(notesByCall.get(exec) ?? [])].join('\n')
    if (!text) return decision
    // In code mode the program gets only the value, and never the content.
    if (exec.parent || decision.kind === 'block' || 'value' in decision) {
      const message = { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source: { kind: 'scratch-vault' } }
      return { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), message] }
    }
    return { ...decision, content: withNote(decision.content ?? result.content, text) }
  })
}
