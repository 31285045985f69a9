// The prompt's section, and the shell's variables.

import { withService } from './host.js'

/** @import { Agent, Context, Execution, HostSession } from './host.js' */
/** @import { Sessions } from './sessions.js' */

const SECTION = 'scratch-vault-discipline'

/**
 * @param {Context} ctx
 * @param {Sessions} sessions
 */
export function addPromptAndVariables(ctx, sessions) {
  // Asked for once a turn, so that a change of the settings reaches the model.
  /** @type {WeakMap<HostSession, string | undefined | void>} */
  const guidances = new WeakMap()
  ctx.on('session/event', (session, { type }) => void (type === 'turn/start' && guidances.delete(session)))

  withService(ctx, 'systemPrompt', (systemPrompt, inner) => {
    // A section's text cannot be awaited, so it holds its place and is filled in as the prompt is assembled.
    systemPrompt.section({ name: SECTION, order: 900, text: '' })
    inner.on('system-prompt/assemble', async (_assembly, /** @type {{ agent?: Agent }} */ { agent }, /** @type {() => Promise<any>} */ next) => {
      if (agent && !guidances.has(agent.session)) {
        guidances.set(agent.session, await sessions.guidance(agent).catch(error => sessions.report(agent, error)))
      }
      const guidance = agent && guidances.get(agent.session)
      const assembly = await next()
      if (!guidance) return assembly
      const fill = (/** @type {{ name: string }} */ section) => (section.name === SECTION ? { ...section, text: guidance } : section)
      // The path stays out of the cached prompt, and goes in as a variable because text is a template.
      const folder = sessions.started(agent.session.id)?.variables.DSH_SCRATCH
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
