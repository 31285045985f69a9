// `/scratch`, which also shows the line at the end of a turn.

import { messageOf, withService } from './host.js'
import { SLOW_AND_UNREPEATED } from './tools.js'

/** @import { Agent, Context } from './host.js' */
/** @import { Sessions } from './sessions.js' */

/**
 * Returns a function that shows the person the lines that are queued for them.
 * @param {Context} ctx
 * @param {Sessions} sessions
 */
export function registerCommand(ctx, sessions) {
  /** @type {WeakMap<Agent, string>} */
  const announcements = new WeakMap()

  withService(ctx, 'commands', commands =>
    commands.register({
      name: 'scratch',
      description: 'List, bring back or tidy away the throwaway files of this workspace',
      input: { hint: 'undo | keep NAME | tidy [--apply] | list | show NAME | status | help' },
      async handler(/** @type {{ agent: Agent, rawInput: string }} */ { agent, rawInput }) {
        const announcement = announcements.get(agent)
        if (announcement) return { kind: 'success', text: announcement }
        try {
          const { ok, text } = await sessions.client.request('command', { session: sessions.params(agent), line: rawInput }, SLOW_AND_UNREPEATED)
          sessions.changes++
          return { kind: ok ? 'success' : 'error', text }
        } catch (error) {
          return { kind: 'error', text: `Scratch Vault: ${messageOf(error)}` }
        }
      },
    }),
  )

  // A command's output is the one thing that DSH shows to the person and not to the model.
  return async (/** @type {Agent} */ agent) => {
    const text = sessions.takeLines(agent).join('\n')
    if (!text) return
    announcements.set(agent, text)
    await ctx.get('commands')?.execute(agent, '/scratch', [], new AbortController().signal).catch(() => {})
    announcements.delete(agent)
  }
}
