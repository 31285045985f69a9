// Tells the engine when a turn starts and ends. For the engine a turn goes on until its subagents have finished too,
// though DSH ends it as soon as the top agent falls silent, and starts another when a subagent reports.

import { attempt, isWatched } from './host.js'

/** @import { Agent, Block, Context, HostSession } from './host.js' */
/** @import { Sessions } from './sessions.js' */
/** @import { Shells } from './shells.js' */
/**
 * @typedef {object} Turn
 * @property {string[]} answers the top agent's last message, each time that it fell silent
 * @property {string} lastMessage
 */

/** @param {Block[]} content */
const textOf = content => content.flatMap(block => (block.type === 'text' ? [block.text] : [])).join('\n')

/** @param {HostSession} session */
const isTop = session => session.header?.origin !== 'subagent'

/**
 * @param {Context} ctx
 * @param {Sessions} sessions
 * @param {Shells} shells
 * @param {(agent: Agent) => Promise<void>} showLines
 */
export function followTurns(ctx, sessions, shells, showLines) {
  /** @type {WeakMap<HostSession, Turn>} */
  const open = new WeakMap()
  /** @type {WeakMap<HostSession, string>} */
  const goals = new WeakMap()
  /**
   * The top session of each subagent that is working.
   * @type {Map<string, string | undefined>}
   */
  const working = new Map()

  ctx.on('agent/pre-step', async (/** @type {{ agent: Agent, messages: any[] }} */ { agent, messages }, /** @type {() => unknown} */ next) => {
    const { session } = agent
    if (!isTop(session)) return next()
    const typed = messages.filter(message => message.source?.kind === 'user').map(message => textOf(message.content))
    const text = [goals.get(session), ...typed].filter(Boolean).join('\n')
    goals.delete(session)
    const isNew = !open.has(session)
    if (isNew) open.set(session, { answers: [], lastMessage: '' })
    if (text || isNew) sessions.queue(agent, (await sessions.tell(agent, 'prompt', { text }))?.notes)
    return next()
  })

  /** @param {Agent} agent */
  async function endTurn(agent) {
    const turn = open.get(agent.session)
    if (!turn) return
    if (turn.lastMessage) turn.answers.push(turn.lastMessage)
    turn.lastMessage = ''
    if ([...working.values()].includes(agent.session.id)) return
    open.delete(agent.session)
    const params = { finalMessage: turn.answers.join('\n\n') || undefined, running: shells.running(agent) }
    sessions.queue(agent, (await sessions.tell(agent, 'turnEnd', params, { watched: isWatched(ctx) }))?.notes)
    sessions.changes++
  }

  /** @param {string | undefined} sessionId */
  const endAndShow = sessionId =>
    attempt(async () => {
      const agent = ctx.get('agents')?.get(sessionId)
      if (!agent) return
      await endTurn(agent)
      await showLines(agent)
    })

  // DSH waits for this one, so the workspace is clean by the time that the turn is seen to end.
  ctx.on('agent/turn-stopping', (/** @type {{ agent: Agent }} */ { agent }) => endTurn(agent))

  ctx.on('session/event', (/** @type {HostSession} */ session, /** @type {{ type: string, data: any }} */ { type, data }) => {
    if (!isTop(session)) return
    const turn = open.get(session)
    if (type === 'assistant/message' && turn) {
      const callsTools = data.message.content.some((/** @type {Block} */ block) => block.type === 'tool-call')
      turn.lastMessage = callsTools ? '' : textOf(data.message.content)
    }
    // The person typed it, though it reaches the model in DSH's words.
    if (type === 'command/run' && data.name === 'goal') goals.set(session, data.args)
    // A turn that is stopped or fails has no `agent/turn-stopping`. And a line shown inside the turn would be folded
    // away, and stop the person from branching at the answer.
    if (type === 'turn/end') void endAndShow(session.id)
  })

  ctx.on('subagent/start', (/** @type {{ id: string, runId: string }} */ { id, runId }) => {
    // A subagent in another process has no session here.
    working.set(runId, sessions.topId(id) ?? sessions.topId(ctx.get('agents')?.currentInitiator?.()?.session.id))
  })
  ctx.on('subagent/end', (/** @type {{ runId: string }} */ { runId }) => {
    const top = working.get(runId)
    working.delete(runId)
    // Its report has woken the top agent by now, if it is going to.
    if (ctx.get('agents')?.get(top)?.status === 'idle') void endAndShow(top)
  })
}
