// `/scratch`, which also shows the line at the end of a turn.

import { messageOf, withService } from './host.js'
import { SLOW_AND_UNREPEATED } from './tools.js'

/** @import { Agent, Context, Notes } from './host.js' */
/** @import { Sessions } from './sessions.js' */

/**
 * The lines as text, a part to a line, which DSH's own row can unfold; and as data, for the panel's card.
 * @param {Notes[]} lines
 */
function announcementOf(lines) {
  const parts = lines.flatMap(line => line.parts ?? [])
  const rest = lines
    .flatMap(({ person = '', parts = [] }) => parts.reduce((left, part) => left.replace(part.text, '\n'), person).split('\n'))
    .map(text => text.replace(/^[;.] |; $/g, ''))
    .filter(Boolean)
  return {
    text: [...parts.map(part => part.text), ...rest].join('\n'),
    card: JSON.stringify({ parts: parts.map(part => ({ ...part, text: undefined })), rest }),
  }
}

/**
 * Returns a function that shows the person the lines that are queued for them.
 * @param {Context} ctx
 * @param {Sessions} sessions
 */
export function registerCommand(ctx, sessions) {
  /** @type {Map<string, string>} the text of each card that is being shown */
  const announcements = new Map()

  withService(ctx, 'commands', commands =>
    commands.register({
      name: 'scratch',
      description: 'List, put back or set aside the throwaway files of this workspace',
      input: { hint: 'undo | keep NAME | tidy [--apply] | find WORD | list | help' },
      async handler(/** @type {{ agent: Agent, rawInput: string }} */ { agent, rawInput }) {
        const announcement = announcements.get(rawInput.trim())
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

  // A command's output is the one thing that DSH shows to the person and not to the model. It stores only text and
  // the command's arguments, so those carry the card.
  return async (/** @type {Agent} */ agent) => {
    const { text, card } = announcementOf(sessions.takeLines(agent))
    if (!text) return
    announcements.set(card, text)
    await ctx.get('commands')?.execute(agent, `/scratch ${card}`, [], new AbortController().signal).catch(() => {})
    announcements.delete(card)
  }
}
