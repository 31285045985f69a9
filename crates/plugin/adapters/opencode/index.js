// The OpenCode plugin. It passes each event to `scratch-vault serve` and never changes a call.
// OpenCode starts every export as a plugin, so there is only one.

import * as processes from 'node:child_process'
import * as fs from 'node:fs'
import * as os from 'node:os'
import * as paths from 'node:path'
import { COMMAND, COMMAND_ABOUT, Conversations } from '../in-place/conversations.js'
import { findBinary, isWired } from '../shared/client.js'
import { OUR_TOOLS, engineCall } from './calls.js'
import { Screen } from './screen.js'

const SERVER = 'scratch-vault'
const TEMPLATE = 'Tell the user that Scratch Vault did not answer, and that `scratch-vault doctor` says why.'
const ANNOUNCE_TIMEOUT_MS = 5000

/**
 * @typedef {{ tool: string, sessionID: string, callID: string }} ToolInput
 * @typedef {{ directory: string, client: any }} Context where OpenCode was started, and its API
 */

/**
 * Whether `init` has written a copy of this plugin that finds a binary. The package then stands by.
 * @param {string} workspace
 */
function hasCopyFromInit(workspace) {
  const user = paths.join(process.env.XDG_CONFIG_HOME || paths.join(os.homedir(), '.config'), 'opencode')
  return [user, paths.join(workspace, '.opencode')].some(folder => {
    try {
      const wired = /^\/\/ Written by .* Binary: (".*")/.exec(fs.readFileSync(paths.join(folder, 'plugins', 'scratch-vault.js'), 'utf8'))
      return wired && findBinary(JSON.parse(wired[1]))
    } catch {
      return false
    }
  })
}

/**
 * Tells the MCP server who is about to call it, as OpenCode does not.
 * @param {{ sessionID: string, directory: string, agent?: string }} caller
 */
function announce(caller) {
  return new Promise(resolve => {
    const hook = processes.execFile(findBinary() ?? '', ['hook', 'opencode'], { timeout: ANNOUNCE_TIMEOUT_MS, windowsHide: true }, resolve)
    hook.stdin?.on('error', () => {}).end(JSON.stringify(caller))
  })
}

/** @param {Context} context */
export async function ScratchVault({ client, directory }) {
  const screen = new Screen(client)
  /** @type {Set<string>} */
  const inTurn = new Set()
  /** @type {Promise<unknown> | undefined} */
  let ending
  const conversations = new Conversations({
    directory,
    interactive: !process.argv.includes('run'),
    shownAt: ['turnEnd'],
    // A message in a session that is at work would be taken for its newest prompt.
    show: (id, line, method) => (method === 'turnEnd' && !inTurn.has(id) ? screen.post(id, line) : screen.toast(line, method ? 'info' : 'warning')),
  })
  if (!isWired() && hasCopyFromInit(conversations.workspace)) return {}

  /** @type {Map<string, string>} */
  const tops = new Map()
  /**
   * A subagent is part of its top session.
   * @param {string} id
   * @returns {Promise<string>}
   */
  async function top(id) {
    if (!tops.has(id)) {
      const parent = (await client.session.get({ path: { id } })).data?.parentID
      tops.set(id, parent ? await top(parent) : id)
    }
    return tops.get(id) ?? id
  }
  // Call ids come from the model, so two agents of one session may use the same.
  const idOf = (/** @type {ToolInput} */ input) => `${input.callID} ${input.sessionID}`

  return {
    config: (/** @type {{ command?: Record<string, any>, mcp?: Record<string, object> }} */ config) =>
      conversations.guarded(async () => {
        const command = ((config.command ??= {})[COMMAND] ??= { description: COMMAND_ABOUT, template: TEMPLATE })
        if (command.template !== TEMPLATE) conversations.command = undefined
        if (!isWired() && findBinary()) (config.mcp ??= {})[SERVER] = { ...config.mcp[SERVER], type: 'local', command: [findBinary(), 'mcp'] }
      }),

    async 'command.execute.before'(/** @type {{ command: string, sessionID: string, arguments: string }} */ input) {
      if (`/${input.command}` !== conversations.command) return
      const { text } = await conversations.runCommand(await top(input.sessionID), input.arguments)
      await (inTurn.has(input.sessionID) ? screen.toast(text, 'info') : screen.post(input.sessionID, text))
      // Nothing else keeps a command from going on to the model.
      throw new Error('Scratch Vault has answered this command.')
    },

    'chat.message': (/** @type {{ sessionID: string }} */ { sessionID }, /** @type {{ message: any, parts: any[] }} */ { message, parts }) =>
      conversations.guarded(async () => {
        // What we post comes back here.
        if (parts.every(part => part.ignored)) return
        screen.choices.set(sessionID, { agent: message.agent, model: message.model })
        if ((await top(sessionID)) !== sessionID) return
        inTurn.add(sessionID)
        const typed = parts.filter(part => part.type === 'text' && !part.synthetic && !part.ignored)
        await conversations.tell(sessionID, 'prompt', { text: typed.map(part => part.text).join('\n') })
      }),

    'experimental.chat.system.transform': (/** @type {{ sessionID?: string }} */ { sessionID }, /** @type {{ system: string[] }} */ output) =>
      conversations.guarded(async () => {
        const guidance = sessionID && (await conversations.start(await top(sessionID))).guidance
        if (guidance) output.system.push(guidance)
      }),

    'shell.env': (/** @type {{ sessionID?: string }} */ { sessionID }, /** @type {{ env: object }} */ output) =>
      conversations.guarded(async () => Object.assign(output.env, sessionID && (await conversations.start(await top(sessionID))).variables)),

    async 'tool.execute.before'(/** @type {ToolInput} */ input, /** @type {{ args: any }} */ output) {
      const ruling = await conversations.guarded(async () => {
        const sessionID = await top(input.sessionID)
        if (input.tool.startsWith(OUR_TOOLS)) await announce({ sessionID, directory, agent: screen.choices.get(input.sessionID)?.agent })
        const call = engineCall(input.tool, output.args, directory)
        return call && conversations.tell(sessionID, 'before', { callId: idOf(input), call })
      })
      if (ruling?.decision === 'deny') throw new Error(ruling.reason)
    },

    'tool.execute.after': (/** @type {ToolInput & { args: any }} */ input, /** @type {{ output?: unknown, content?: object[] }} */ result) =>
      conversations.guarded(async () => {
        if (!engineCall(input.tool, input.args, directory)) return
        const id = await top(input.sessionID)
        await conversations.tell(id, 'after', { callId: idOf(input) })
        if (typeof result.output === 'string') result.output = [result.output, ...conversations.takeNotes(id)].join('\n')
        else result.content?.push(...conversations.takeNotes(id).map(text => ({ type: 'text', text })))
      }),

    event: (/** @type {{ event: { type: string, properties: any } }} */ { event }) =>
      conversations.guarded(async () => {
        const id = event.properties?.sessionID
        if (event.type === 'session.idle' && inTurn.delete(id)) await (ending = screen.finalMessage(id).then(text => conversations.endTurn(id, text)))
      }),

    // `opencode run` does not wait for the event's handler.
    dispose: () => conversations.guarded(() => Promise.allSettled([ending]).then(() => conversations.end())),
  }
}
