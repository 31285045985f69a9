// What outlives a call: persistent shells, terminals and jobs.

import { randomUUID } from 'node:crypto'
import { resolve } from 'node:path'
import { folderOf } from './host.js'

/** @import { Agent, Context, Execution } from './host.js' */
/** @import { Sessions } from './sessions.js' */

export class Shells {
  /** @type {WeakMap<Agent, string>} */
  #generations = new WeakMap()
  /** @type {Map<string, string>} */
  #terminalFolders = new Map()
  /** @type {Set<{ session: string, command: string }>} */
  #jobs = new Set()

  /**
   * @param {Context} ctx
   * @param {Sessions} sessions
   */
  constructor(ctx, sessions) {
    this.ctx = ctx
    this.sessions = sessions
    ctx.on('tools/result', (/** @type {Execution} */ { name, agent, arguments: args }, /** @type {any} */ result) => {
      if (name !== 'terminal_open' || !agent || !result.value?.sessionId) return
      const from = folderOf(ctx, agent) ?? sessions.params(agent).workspace
      this.#terminalFolders.set(result.value.sessionId, resolve(from, args.cwd ?? ''))
    })
  }

  /** @param {string} terminal */
  openedAt(terminal) {
    return this.#terminalFolders.get(terminal)
  }

  /**
   * DSH opens the shell anew after an exit or a timeout, in the agent's folder. So it then gets a new name.
   * @param {Agent} agent
   * @param {string} tool
   */
  persistentName(agent, tool) {
    /** @type {{ sessionId: string }[] | undefined} */
    const terminals = (agent.ctx ?? this.ctx).get('terminals')?.list(agent)
    const isClosed = terminals?.every(({ sessionId }) => this.#terminalFolders.has(sessionId))
    if (isClosed || !this.#generations.has(agent)) this.#generations.set(agent, randomUUID())
    return `${tool} ${this.#generations.get(agent)}`
  }

  /** Whether DSH says when a job ends. Where it does not, a job's loans last until DSH stops. */
  get followsJobs() {
    return Boolean(this.ctx.get('jobs')?.events)
  }

  /**
   * If a command goes on as a job, calls back once that has ended, and returns true.
   * @param {Agent} agent
   * @param {string} command
   * @param {{ jobId?: string } | undefined} value the call's result
   * @param {() => void} ended
   */
  followJob(agent, command, value, ended) {
    const [jobs, owner] = [this.ctx.get('jobs'), agent.session.id]
    const isLive = (/** @type {{ id: string, status: string }} */ { id, status }) =>
      id === value?.jobId && ['running', 'stopping'].includes(status)
    if (!this.followsJobs || !jobs.list(owner).some(isLive)) return false
    const running = { session: this.sessions.top(agent.session).id, command }
    this.#jobs.add(running)
    // `jobs.wait` would silence the model's own notice.
    const stop = jobs.events.subscribe({ owner }, (/** @type {any} */ { type, job }) => {
      if (type !== 'settled' || job.id !== value?.jobId) return
      stop()
      this.#jobs.delete(running)
      ended()
    })
    return true
  }

  /**
   * The commands of a top session and its subagents that go on as jobs.
   * @param {Agent} agent
   */
  running(agent) {
    return [...this.#jobs].filter(job => job.session === agent.session.id).map(job => job.command)
  }
}
