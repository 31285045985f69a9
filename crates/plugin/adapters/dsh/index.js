// Scratch Vault for the DeepSeek Harness. Every rule is in the engine; this only carries events to it and back.

import { Client } from '../shared/client.js'
import { interceptCalls } from './calls.js'
import { registerCommand } from './command.js'
import { attempt } from './host.js'
import { addPromptAndVariables } from './prompt.js'
import { servePanel } from './routes.js'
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

/**
 * @param {Context} ctx
 * @param {Sessions} sessions
 * @returns {Promise<{ enabled: boolean }>}
 */
async function greet(ctx, sessions) {
  const hello = await sessions.client.request('hello')
  registerTools(ctx, sessions, hello.tools)
  return hello
}

/**
 * Until the engine has answered once, and its tools are registered.
 * @param {Context} ctx
 * @param {Sessions} sessions
 */
function greetAtEachTurn(ctx, sessions) {
  /** @type {Promise<unknown> | undefined} */
  let greeting
  ctx.on('session/event', (_session, { type }) => {
    if (type === 'turn/start') greeting ??= greet(ctx, sessions).catch(() => (greeting = undefined))
  })
}

/** @param {Context} ctx */
export function apply(ctx) {
  return attempt(async () => {
    refuseToShare(ctx)
    const client = new Client()
    const sessions = new Sessions(ctx, client)
    ctx.effect(() => () => sessions.end().finally(() => client.close()))
    servePanel(ctx, sessions)

    // If it fails the hooks stay, so that the session is told, and is served should the engine come back.
    const hello = await greet(ctx, sessions).catch(error => sessions.report(undefined, error))
    if (!hello) greetAtEachTurn(ctx, sessions)
    const shells = new Shells(ctx, sessions)
    followTurns(ctx, sessions, shells, registerCommand(ctx, sessions))
    if (hello && !hello.enabled) return
    openScratchFolder(ctx, sessions)
    addPromptAndVariables(ctx, sessions)
    interceptCalls(ctx, sessions, shells)
  })
}
