// The prompt, the shell's variables, the user's messages, the end of a turn, and `/scratch`.

import { messageOf, say, withService } from './host.js'
import { ONCE_AND_PATIENT } from './tools.js'

/** @import { Agent, Block, Context, Execution } from './host.js' */
/** @import { Sessions } from './sessions.js' */

const SECTION = 'scratch-vault-discipline'

/**
 * @param {Context} ctx
 * @param {Sessions} sessions
 */
export function addPromptAndVariables(ctx, sessions) {
  withService(ctx, 'systemPrompt', (systemPrompt, inner) => {
    // A section's text cannot be awaited, so it holds its place and is filled in as the prompt is assembled.
    systemPrompt.section({ name: SECTION, order: 900, text: '' })
    inner.on('system-prompt/assemble', async (_assembly, /** @type {{ agent?: Agent }} */ { agent }, /** @type {() => Promise<any>} */ next) => {
      const started = agent && (await sessions.start(agent).catch(error => sessions.report(agent, error)))
      const assembly = await next()
      if (!started?.guidance) return assembly
      const fill = (/** @type {{ name: string }} */ section) => (section.name === SECTION ? { ...section, text: started.guidance } : section)
      // The path stays out of the cached prompt, and goes in as a variable because text is a template.
      const folder = started.variables.DSH_SCRATCH
      const context = { name: 'scratch-vault', text: "This session's scratch folder, $DSH_SCRATCH, is {{scratch_dir}}" }
      return {
        ...assembly,
        sections: assembly.sections.map(fill),
        ...(folder && { contexts: [...assembly.contexts, context], variables: { ...assembly.variables, scratch_dir: folder } }),
      }
    })
  })

  withService(ctx, 'shellEnv', shellEnv =>
    shellEnv.register({
      name: 'scratch-vault',
      variables: {
        DSH_SCRATCH: { description: "This session's private folder for throwaway scripts and data." },
        DSH_VAULT: { description: 'The archive of throwaway scripts. The shell cannot write to it.' },
      },
      resolve: (/** @type {Execution} */ exec) => sessions.started(exec.agent?.session.id)?.variables ?? {},
    }),
  )
}

/**
 * @param {Context} ctx
 * @param {Sessions} sessions
 */
export function followTurns(ctx, sessions) {
  const isTop = (/** @type {Agent} */ agent) => agent.session.header?.origin !== 'subagent'
  /** @type {WeakMap<Agent, string>} */
  const announcements = new WeakMap()

  ctx.on('agent/pre-step', async (/** @type {{ agent: Agent, messages: any[] }} */ { agent, messages }, /** @type {() => unknown} */ next) => {
    const typed = isTop(agent) ? messages.filter(message => message.source?.kind === 'user') : []
    const text = typed.flatMap(message => message.content).map((/** @type {Block} */ block) => block.text ?? '').join('\n')
    if (text) sessions.keep(agent, (await sessions.tell(agent, 'prompt', { text }))?.notes)
    return next()
  })

  ctx.on('agent/turn-stopping', async (/** @type {{ agent: Agent, signal: AbortSignal }} */ { agent, signal }) => {
    const { notes } = (isTop(agent) && (await sessions.tell(agent, 'turnEnd'))) || {}
    sessions.keep(agent, { model: notes?.model })
    if (!notes?.person) return
    say(notes.person)
    // A command's output is the one thing that DSH shows to the person and not to the model.
    announcements.set(agent, notes.person)
    await ctx.get('commands')?.execute(agent, '/scratch', [], signal).catch(() => {})
    announcements.delete(agent)
  })

  withService(ctx, 'commands', commands =>
    commands.register({
      name: 'scratch',
      description: 'List, show, keep or purge the throwaway scripts that were set aside',
      input: { hint: 'list | show ID | promote ID [PATH] | import PATH | purge [--apply] | status' },
      async handler(/** @type {{ agent: Agent, rawInput: string }} */ { agent, rawInput }) {
        const announcement = announcements.get(agent)
        if (announcement) return { kind: 'success', text: announcement }
        try {
          const { ok, text } = await sessions.client.request('command', { session: sessions.params(agent), line: rawInput }, ONCE_AND_PATIENT)
          return { kind: ok ? 'success' : 'error', text }
        } catch (error) {
          return { kind: 'error', text: `Scratch Vault: ${messageOf(error)}` }
        }
      },
    }),
  )
}
