// Scratch Vault for the DeepSeek Harness. Every rule is in the engine; this only carries events to it and back.

import { Client } from '../shared/client.js'
import { interceptCalls } from './calls.js'
import { registerCommand } from './command.js'
import { attempt } from './host.js'
import { addPromptAndVariables } from './prompt.js'
import { openScratchFolder } from './sandbox.js'
import { Sessions } from './sessions.js'
import { Shells } from './shells.js'
import { registerTools } from './tools.js'
import { followTurns } from './turns.js'

/** @import { Context } from './host.js' */

export const name = 'scratch-vault-dsh'
export const inject = ['tools']

const ORIGINAL = 'dsh-scratch-vault'

/**
 * The two plugins have the same tool names, and DSH would not start if the original found them taken.
 * @param {Context} ctx
 */
function refuseToShare(ctx) {
  const entries = [...(ctx.get('loader')?.entries?.() ?? [])]
  if (entries.some(entry => entry.options?.name === ORIGINAL && !entry.disabled)) {
    throw new Error(
      `the original plugin is mounted too, so this one stays off. Run \`dsh plugin --profile NAME remove ${ORIGINAL}\` ` +
        'and restart; your vault and settings carry over',
    )
  }
}

/** @param {Context} ctx */
export function apply(ctx) {
  return attempt(async () => {
    refuseToShare(ctx)
    const client = new Client()
    const sessions = new Sessions(ctx, client)
    ctx.effect(() => () => sessions.end().finally(() => client.close()))

    const hello = await client.request('hello').catch(error => {
      // The hooks stay, so that the session is told, and is served should the engine come back.
      sessions.report(undefined, error)
      return { enabled: true, tools: [] }
    })
    registerTools(ctx, sessions, hello.tools)
    const shells = new Shells(ctx, sessions)
    followTurns(ctx, sessions, shells, registerCommand(ctx, sessions))
    if (!hello.enabled) return
    openScratchFolder(ctx, sessions)
    addPromptAndVariables(ctx, sessions)
    interceptCalls(ctx, sessions, shells)
  })
}
