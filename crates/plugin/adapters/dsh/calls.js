// Tells the engine of DSH's tool calls, and applies its decisions.

import { randomUUID } from 'node:crypto'
import { Freshness } from './freshness.js'
import { locate, translate } from './translate.js'

/** @import { Agent, Block, Context, Execution } from './host.js' */
/** @import { Sessions } from './sessions.js' */
/** @import { Shells } from './shells.js' */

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
 * The files that a `present` call hands to the person.
 * @param {Context} ctx
 * @param {Agent} agent
 * @param {Execution} exec
 */
function presented(ctx, agent, { name, arguments: args }) {
  /** @type {({ path?: unknown } | null)[]} */
  const files = name === 'present' && Array.isArray(args?.files) ? args.files : []
  return files.flatMap(file => (typeof file?.path === 'string' ? [locate(ctx, agent, file.path)] : []))
}

/**
 * @param {Context} ctx
 * @param {Sessions} sessions
 * @param {Shells} shells
 */
export function interceptCalls(ctx, sessions, shells) {
  const freshness = new Freshness(ctx)
  /** @type {WeakMap<Execution, string[]>} */
  const notesByCall = new WeakMap()

  ctx.on('tools/execute', async (/** @type {Execution} */ exec, /** @type {() => Promise<any>} */ next) => {
    const { agent, arguments: typed } = exec
    if (!agent || !sessions.top(agent.session).workspace) return next()
    let translated
    try {
      const paths = presented(ctx, agent, exec)
      if (paths.length > 0) sessions.queue(agent, (await sessions.tell(agent, 'keep', { paths }))?.notes)
      translated = translate(ctx, shells, agent, exec)
    } catch (error) {
      sessions.report(agent, error)
    }
    if (!translated) return next()

    const { call, key, folder } = translated
    // Call ids come from the model, so two agents of one session may use the same.
    const callId = agent.session.id === sessions.top(agent.session).id ? exec.callId : `${exec.callId} ${agent.session.id}`
    const ruling = await sessions.tell(agent, 'before', { callId, call }, folder ? { cwd: folder } : {})
    sessions.queue(agent, ruling?.notes)
    if (ruling?.decision === 'deny') {
      return { isError: true, error: { message: ruling.reason }, content: [{ type: 'text', text: `Error: ${ruling.reason}` }] }
    }
    const replacement = ruling?.path ?? ruling?.command
    if (key && replacement) exec.arguments = { ...typed, [key]: replacement }
    const finish = async () => (await sessions.tell(agent, 'after', { callId }))?.notes
    let result
    try {
      result = call.path ? await freshness.around(exec, call.path, replacement, next) : await next()
      return result
    } finally {
      exec.arguments = typed
      // A job still needs its scripts, so its call ends when it does.
      const isJob = call.command && result?.value?.jobId &&
        shells.followJob(agent, call.command, result.value, async () => sessions.queue(agent, await finish()))
      if (!isJob) {
        const notes = await finish()
        sessions.queue(agent, { person: notes?.person })
        notesByCall.set(exec, notes?.model ?? [])
      }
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
