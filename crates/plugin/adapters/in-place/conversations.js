// What the adapters of OpenCode and pi share. Neither ever changes a call, so scripts land in place.

import * as fs from 'node:fs'
import * as os from 'node:os'
import * as paths from 'node:path'
import { Client } from '../shared/client.js'

export const COMMAND = 'scratch'
export const COMMAND_ABOUT = 'List, undo, keep or tidy what Scratch Vault set aside'
/** A command or a tool may work through a whole vault, and is not safe to repeat. */
export const LONG_REQUEST = { timeoutMs: 120_000, repeat: false }
const TURN_END_REQUEST = { timeoutMs: 30_000 }
const MAX_PATHS = 64
const MAX_PATH_LENGTH = 1024
const MAX_PATH_DEPTH = 3

/**
 * @typedef {{ variables?: Record<string, string>, guidance?: string }} Started
 * @typedef {object} HostFacts
 * @property {string} directory where the host was started
 * @property {boolean} interactive whether anyone looks at it
 * @property {string[]} shownAt the methods whose line for the person it can keep on screen
 * @property {(id: string, line: string, method?: string) => unknown} show without a method, the line is a failure's
 */

/**
 * The repository around a folder, as `workspace_around` finds it for the command line.
 * @param {string} directory
 */
function workspaceAround(directory) {
  for (let folder = directory; ; folder = paths.dirname(folder)) {
    if (fs.existsSync(paths.join(folder, '.git'))) return folder === os.homedir() ? directory : folder
    if (folder === paths.dirname(folder)) return directory
  }
}

/**
 * The arguments of a tool that we do not know which may be paths.
 * @param {unknown} value
 * @returns {string[]}
 */
export function possiblePaths(value, depth = MAX_PATH_DEPTH) {
  if (typeof value === 'string') {
    const path = value.replace(/^file:\/\//, '')
    return path.length <= MAX_PATH_LENGTH && /[./\\]/.test(path) && !/:\/\/|\p{Cc}/u.test(path) ? [path] : []
  }
  const inner = depth > 0 && typeof value === 'object' && value ? Object.values(value) : []
  return inner.flatMap(item => possiblePaths(item, depth - 1)).slice(0, MAX_PATHS)
}

/** The conversations of one host process, as the engine knows them. */
export class Conversations {
  #engine = new Client()
  /** @type {Map<string, Promise<Started>>} */
  #started = new Map()
  /** @type {Map<string, string[]>} */
  #undelivered = new Map()
  #warned = false
  #host

  /** @param {HostFacts} host */
  constructor(host) {
    this.#host = host
    this.workspace = workspaceAround(host.directory)
    /** What the person types before `undo`. Without it, the line names the command line. */
    this.command = /** @type {string | undefined} */ (`/${COMMAND}`)
  }

  hello() {
    return this.#engine.request('hello', { besideHooks: true })
  }

  /**
   * Starts a conversation in the engine, once.
   * @param {string} id
   */
  start(id) {
    const starting = this.#started.get(id) ?? this.#send(id, 'start', { variables: true })
    this.#started.set(id, starting)
    starting.catch(() => this.#started.delete(id))
    return starting
  }

  /**
   * @param {string} id
   * @param {string} method
   * @param {object} [params]
   * @param {{ timeoutMs?: number, repeat?: boolean }} [options]
   */
  async tell(id, method, params, options) {
    await this.start(id)
    return this.#send(id, method, params, options)
  }

  /**
   * @param {string} id
   * @param {string | undefined} finalMessage
   */
  endTurn(id, finalMessage) {
    return this.tell(id, 'turnEnd', { finalMessage }, TURN_END_REQUEST)
  }

  /**
   * @param {string} id
   * @param {string} method
   * @param {object} [params]
   * @param {{ timeoutMs?: number, repeat?: boolean }} [options]
   */
  async #send(id, method, params, options) {
    const { directory, interactive, shownAt } = this.#host
    const watched = interactive && shownAt.includes(method)
    const session = { id, workspace: this.workspace, cwd: directory, placement: 'inPlace', owner: process.pid, command: this.command, watched }
    const answer = await this.#engine.request(method, { session, ...params }, options)
    const { model = [], person } = answer.notes ?? {}
    this.#undelivered.set(id, [...(this.#undelivered.get(id) ?? []), ...model])
    if (person && interactive && method !== 'end') await this.#host.show(id, person, method)
    return answer
  }

  /**
   * The notes that wait for a tool result to carry them to the model.
   * @param {string} id
   */
  takeNotes(id) {
    const notes = this.#undelivered.get(id) ?? []
    this.#undelivered.delete(id)
    return notes
  }

  /**
   * Runs `work`, keeping its failure from the host, where a throw blocks the call.
   * @template T
   * @param {() => Promise<T>} work
   */
  async guarded(work) {
    try {
      return await work()
    } catch (error) {
      if (!this.#warned) this.#host.show('', `Scratch Vault: ${error instanceof Error ? error.message : error}.`)
      this.#warned = true
    }
  }

  /**
   * What `/scratch` prints for the words after it.
   * @param {string} id
   * @param {string} line
   * @returns {Promise<{ ok: boolean, text: string }>}
   */
  runCommand(id, line) {
    return this.tell(id, 'command', { line }, LONG_REQUEST).catch(error => ({ ok: false, text: `Scratch Vault: ${error.message}.` }))
  }

  async end() {
    await Promise.allSettled([...this.#started.keys()].map(id => this.#send(id, 'end')))
    await this.#engine.close()
  }
}
