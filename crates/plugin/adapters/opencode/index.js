// The OpenCode plugin. It passes each event to `scratch-vault serve` and never changes a call.
// OpenCode starts every export as a plugin, so there is only one.

import { execFile } from 'node:child_process'
import * as os from 'node:os'
import * as paths from 'node:path'
import { Client } from '../shared/client.js'

/** `init` fills this in. */
const HOOK_BINARY = ''
const OUR_TOOLS = 'scratch-vault_'
const SHELL = process.platform === 'win32' && !/bash/i.test(process.env.SHELL ?? '') ? 'pwsh' : 'bash'

/**
 * @typedef {{ model?: string[], person?: string }} Notes
 * @typedef {{ variables?: Record<string, string>, guidance?: string }} Started
 * @typedef {{ tool: string, sessionID: string, callID: string }} ToolInput
 * @typedef {object} Context
 * @property {string} directory where OpenCode was started
 * @property {string} worktree the repository around it, or `/`
 * @property {any} client OpenCode's own API
 */

/**
 * The engine's form of a call.
 * @param {string} tool
 * @param {Record<string, any>} args
 * @param {string} directory
 */
function engineCall(tool, args, directory) {
  const absolute = (/** @type {string} */ path) => paths.resolve(directory, path)
  const file = (/** @type {string} */ kind, /** @type {unknown} */ path) => (typeof path === 'string' ? { kind, path: absolute(path) } : undefined)
  const patched = (/** @type {RegExp} */ header) => [...`${args.patchText}`.matchAll(header)].map(([, path]) => absolute(path.trim()))
  switch (tool) {
    case 'write':
      return { ...file('write', args.filePath), content: args.content }
    case 'edit':
      // Replacing nothing creates the file.
      return args.oldString === '' ? { ...file('write', args.filePath), content: args.newString } : file('edit', args.filePath)
    case 'read':
      return file('read', args.filePath)
    case 'grep':
      return file('read', args.path)
    case 'bash':
      return { kind: 'shell', shell: SHELL, command: args.command, cwd: absolute(args.workdir ?? '') }
    case 'apply_patch':
      return {
        kind: 'patch',
        added: patched(/^\*\*\* Add File:(.+)/gm),
        updated: patched(/^\*\*\* (?:Update File|Move to):(.+)/gm),
        deleted: patched(/^\*\*\* Delete File:(.+)/gm),
      }
  }
}

/** OpenCode's sessions as the engine knows them: a subagent is part of its top session. */
class Sessions {
  #engine = new Client()
  /** @type {Map<string, string>} */
  #tops = new Map()
  /** @type {Map<string, Promise<Started>>} */
  #started = new Map()
  /** @type {Map<string, string[]>} */
  #undelivered = new Map()
  #warned = false
  #host

  /** @param {Context} context */
  constructor({ client, directory, worktree }) {
    this.#host = client
    this.workspace = ['/', os.homedir()].includes(worktree) ? directory : worktree
  }

  /**
   * @param {string} id
   * @returns {Promise<string>}
   */
  async top(id) {
    if (!this.#tops.has(id)) {
      const parent = (await this.#host.session.get({ path: { id } })).data?.parentID
      this.#tops.set(id, parent ? await this.top(parent) : id)
    }
    return this.#tops.get(id) ?? id
  }

  /**
   * Starts a session in the engine, once.
   * @param {string} id
   */
  async start(id) {
    const top = await this.top(id)
    const starting = this.#started.get(top) ?? this.#send(top, 'start', { runScript: true, variables: true })
    this.#started.set(top, starting)
    starting.catch(() => this.#started.delete(top))
    return starting
  }

  /**
   * @param {string} id
   * @param {string} method
   * @param {object} [params]
   */
  async tell(id, method, params) {
    await this.start(id)
    return this.#send(await this.top(id), method, params)
  }

  /**
   * @param {string} top
   * @param {string} method
   * @param {object} [params]
   */
  async #send(top, method, params) {
    const session = { id: top, workspace: this.workspace, placement: 'inPlace', owner: process.pid }
    const answer = await this.#engine.request(method, { session, ...params })
    /** @type {Notes} */
    const { model = [], person } = answer.notes
    this.#undelivered.set(top, [...(this.#undelivered.get(top) ?? []), ...model])
    if (person) this.#toast(person, 'info')
    return answer
  }

  /**
   * The notes that wait for a tool result to carry them to the model.
   * @param {string} id
   */
  async takeNotes(id) {
    const top = await this.top(id)
    const notes = this.#undelivered.get(top) ?? []
    this.#undelivered.delete(top)
    return notes
  }

  /**
   * Runs `work`, keeping its failure from OpenCode, where a throw blocks the call.
   * @template T
   * @param {() => Promise<T>} work
   */
  async guarded(work) {
    try {
      return await work()
    } catch (error) {
      if (!this.#warned) this.#toast(`Scratch Vault: ${error instanceof Error ? error.message : error}.`, 'warning')
      this.#warned = true
    }
  }

  /**
   * @param {string} message
   * @param {string} variant
   */
  async #toast(message, variant) {
    try {
      await this.#host.tui.showToast({ body: { message, variant } })
    } catch {
      // Without a terminal interface there is nobody to tell.
    }
  }

  async end() {
    await Promise.allSettled([...this.#started.keys()].map(top => this.#send(top, 'end')))
    await this.#engine.close()
  }
}

/**
 * Tells the MCP server who is about to call it, as OpenCode does not.
 * @param {{ sessionID: string, directory: string, agent?: string }} caller
 */
function announce(caller) {
  return new Promise(resolve => {
    const hook = execFile(HOOK_BINARY, ['hook', 'opencode'], { timeout: 5000, windowsHide: true }, resolve)
    hook.stdin?.on('error', () => {}).end(JSON.stringify(caller))
  })
}

/** @param {Context} context */
export async function ScratchVault(context) {
  const sessions = new Sessions(context)
  /** @type {Map<string, string>} */
  const agents = new Map()
  const isTop = async (/** @type {string} */ id) => (await sessions.top(id)) === id
  // Call ids come from the model, so two agents of one session may use the same.
  const idOf = (/** @type {ToolInput} */ input) => `${input.callID} ${input.sessionID}`

  return {
    'chat.message': (/** @type {{ sessionID: string }} */ { sessionID }, /** @type {{ message: any, parts: any[] }} */ { message, parts }) =>
      sessions.guarded(async () => {
        agents.set(sessionID, message.agent)
        const typed = parts.filter(part => part.type === 'text' && !part.synthetic)
        if (await isTop(sessionID)) await sessions.tell(sessionID, 'prompt', { text: typed.map(part => part.text).join('\n') })
      }),

    'experimental.chat.system.transform': (/** @type {{ sessionID?: string }} */ { sessionID }, /** @type {{ system: string[] }} */ output) =>
      sessions.guarded(async () => {
        const guidance = sessionID && (await sessions.start(sessionID)).guidance
        if (guidance) output.system.push(guidance)
      }),

    'shell.env': (/** @type {{ sessionID?: string }} */ { sessionID }, /** @type {{ env: object }} */ output) =>
      sessions.guarded(async () => Object.assign(output.env, sessionID && (await sessions.start(sessionID)).variables)),

    async 'tool.execute.before'(/** @type {ToolInput} */ input, /** @type {{ args: any }} */ output) {
      const { tool, sessionID } = input
      const ruling = await sessions.guarded(async () => {
        if (tool.startsWith(OUR_TOOLS)) {
          await announce({ sessionID: await sessions.top(sessionID), directory: sessions.workspace, agent: agents.get(sessionID) })
        }
        const call = engineCall(tool, output.args, context.directory)
        return call && sessions.tell(sessionID, 'before', { callId: idOf(input), call })
      })
      if (ruling?.decision === 'deny') throw new Error(ruling.reason)
    },

    'tool.execute.after': (/** @type {ToolInput & { args: any }} */ input, /** @type {{ output?: unknown }} */ result) =>
      sessions.guarded(async () => {
        if (!engineCall(input.tool, input.args, context.directory)) return
        await sessions.tell(input.sessionID, 'after', { callId: idOf(input) })
        if (typeof result.output === 'string') result.output = [result.output, ...(await sessions.takeNotes(input.sessionID))].join('\n')
      }),

    event: (/** @type {{ event: { type: string, properties: any } }} */ { event }) =>
      sessions.guarded(async () => {
        if (event.type === 'session.idle' && (await isTop(event.properties.sessionID))) await sessions.tell(event.properties.sessionID, 'turnEnd')
      }),

    dispose: () => sessions.guarded(() => sessions.end()),
  }
}
