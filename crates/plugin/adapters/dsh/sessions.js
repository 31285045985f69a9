// DSH's sessions as the engine knows them: a subagent is part of its top session.

import { lstatSync, realpathSync } from 'node:fs'
import { folderOf, messageOf, policyOf, say } from './host.js'

/** @import { Client } from '../shared/client.js' */
/** @import { Agent, Context, HostSession, Notes } from './host.js' */
/** @typedef {{ scratchDir?: string, variables: Record<string, string>, guidance?: string }} Started */

/** @param {HostSession} session */
const workspaceOf = session => session.header?.cwd ?? session.cwd ?? session.header?.workspaceRoot

export class Sessions {
  /** @type {Map<string, { id: string, workspace: string | undefined }>} */
  #tops = new Map()
  /** @type {Map<string, Promise<Started>>} */
  #starting = new Map()
  /** @type {Map<string, Started & { realDir?: string, params: object }>} */
  #started = new Map()
  /** @type {Map<string, string[]>} */
  #undelivered = new Map()
  /** @type {Map<string, Notes[]>} */
  #unshown = new Map()
  /** @type {Map<string, string>} */
  #lastLines = new Map()
  #reported = new Set()
  #lastCause = ''
  /** Whether the sandbox and the file tools are known to reach the scratch folder. */
  reach = { shell: true }
  /** Whether `run_script` is registered. */
  hasRunScript = false
  /** Rises whenever what the panel shows may have changed. */
  changes = 0

  /**
   * @param {Context} ctx
   * @param {Client} client
   */
  constructor(ctx, client) {
    this.ctx = ctx
    this.client = client
    ctx.on('session/created', session => void this.top(session))
  }

  /** @param {HostSession} session */
  top(session) {
    let top = this.#tops.get(session.id)
    if (!top) {
      const { origin, parentSession = '' } = session.header ?? {}
      const parent = origin === 'subagent' ? this.#tops.get(parentSession) : undefined
      const workspace = workspaceOf(session)
      top = parent && parent.workspace === workspace ? parent : { id: session.id, workspace }
      this.#tops.set(session.id, top)
    }
    return top
  }

  /**
   * The `session` of a request.
   * @param {Agent | undefined} agent
   */
  params(agent) {
    const top = agent && this.top(agent.session)
    return {
      id: top?.id ?? `unknown-${process.pid.toString(36)}`,
      workspace: top?.workspace ?? process.cwd(),
      owner: process.pid,
      readOnly: policyOf(this.ctx, agent)?.mode === 'read-only',
      scratchVisible: this.reach.shell,
      command: '/scratch',
      cwd: folderOf(this.ctx, agent),
    }
  }

  get #offer() {
    return { runScript: this.hasRunScript, variables: true }
  }

  /**
   * The prompt's section as the settings are now, which may have changed since the session started.
   * @param {Agent} agent
   * @returns {Promise<string | undefined>}
   */
  async guidance(agent) {
    const started = await this.start(agent)
    // If the engine has failed, the next call says so.
    const now = await this.client.request('guidance', { session: this.params(agent), ...this.#offer }).catch(() => started)
    return now.guidance
  }

  /**
   * Starts the agent's session in the engine, once.
   * @param {Agent | undefined} agent
   * @returns {Promise<Started>}
   */
  start(agent) {
    const session = this.params(agent)
    let starting = this.#starting.get(session.id)
    if (!starting) {
      starting = this.client.request('start', { session, ...this.#offer }).then(started => {
        const realDir = started.scratchDir && realpathSync(started.scratchDir)
        this.#started.set(session.id, { ...started, realDir, params: session })
        this.#queue(session.id, started.notes)
        return started
      })
      this.#starting.set(session.id, starting)
      starting.catch(() => this.#starting.delete(session.id))
    }
    return starting
  }

  /**
   * Sends an event. It never rejects: a failure is noted once, and the answer is then undefined.
   * @param {Agent | undefined} agent
   * @param {string} method
   * @param {object} [params]
   * @param {object} [session] fields to lay over the session's
   */
  async tell(agent, method, params = {}, session = {}) {
    try {
      await this.start(agent)
      return await this.client.request(method, { session: { ...this.params(agent), ...session }, ...params })
    } catch (error) {
      this.report(agent, error)
    }
  }

  /**
   * @param {Agent | undefined} agent
   * @param {unknown} error
   */
  report(agent, error) {
    const id = agent ? this.top(agent.session).id : ''
    if (this.#reported.has(id)) return
    this.#reported.add(id)
    const cause = messageOf(error)
    const isNews = cause !== this.#lastCause
    this.#lastCause = cause
    this.#queue(id, {
      model: [`[scratch-vault] Warning: ${cause}. Calls go ahead untouched while this lasts.`],
      person: isNews ? `Scratch Vault: ${cause}.` : undefined,
    })
  }

  /**
   * Queues the model's notes for the session's next tool result, and the person's line for the end of the turn.
   * @param {Agent | undefined} agent
   * @param {Notes | undefined} notes
   */
  queue(agent, notes) {
    this.#queue(this.params(agent).id, notes)
  }

  /**
   * @param {string} id
   * @param {Notes | undefined} notes
   */
  #queue(id, notes) {
    if (notes?.person) {
      say(notes.person)
      this.#lastLines.set(id, notes.person)
      this.#unshown.set(id, [...(this.#unshown.get(id) ?? []), notes])
    }
    if (notes?.model?.length) this.#undelivered.set(id, [...(this.#undelivered.get(id) ?? []), ...notes.model])
  }

  /** @param {Agent} agent */
  takeNotes(agent) {
    const { id } = this.top(agent.session)
    const notes = this.#undelivered.get(id) ?? []
    this.#undelivered.delete(id)
    return notes
  }

  /**
   * The lines for the person since the last call, with those from before any session.
   * @param {Agent} agent
   */
  takeLines(agent) {
    return [agent.session.id, ''].flatMap(id => this.#unshown.get(id)?.splice(0) ?? [])
  }

  /** @param {string} sessionId a top session's or a subagent's */
  topId(sessionId) {
    return this.#tops.get(sessionId)?.id
  }

  /** @param {string | undefined} sessionId a top session's or a subagent's */
  started(sessionId = '') {
    return this.#started.get(this.topId(sessionId) ?? sessionId)
  }

  /**
   * The session's scratch folder, if it is still our own real folder. A sandbox would follow a link put in its place.
   * @param {string | undefined} sessionId
   */
  verifiedScratch(sessionId) {
    const { scratchDir, realDir } = this.started(sessionId) ?? {}
    const found = scratchDir ? lstatSync(scratchDir, { throwIfNoEntry: false }) : undefined
    if (!scratchDir || !found?.isDirectory() || found.uid !== (process.geteuid?.() ?? found.uid)) return undefined
    return realpathSync(scratchDir) === realDir ? { path: scratchDir, real: realDir } : undefined
  }

  /** Takes back every loan. DSH allows 5 s for all of its shutdown. */
  async end() {
    const ends = [...this.#started].map(async ([id, { params: session }]) => {
      const { notes } = await this.client.request('end', { session }, { timeoutMs: 2500 })
      // A line that may not have been seen comes again.
      if (notes.person && notes.person !== this.#lastLines.get(id)) say(notes.person)
    })
    await Promise.allSettled(ends)
  }
}
