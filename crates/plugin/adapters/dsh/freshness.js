// DSH lets the model change only a file that it has seen, and knows a file by its real path and inode.
// A script that was promoted or restored is a new file to DSH, though the model has seen every byte of it.

import { statSync } from 'node:fs'
import { resolve } from 'node:path'

/** @import { Context, Execution, HostSession } from './host.js' */

/**
 * What travels with a script.
 * @param {string} path
 */
function fingerprint(path) {
  const found = statSync(path, { bigint: true, throwIfNoEntry: false })
  return found && `${found.size} ${found.mtimeNs} ${found.mode & 0o100n}`
}

export class Freshness {
  /**
   * By session, then by the path that the model uses.
   * @type {WeakMap<HostSession, Map<string, string | undefined>>}
   */
  #seen = new WeakMap()
  /** @type {WeakSet<Execution>} */
  #observing = new WeakSet()

  /** @param {Context} ctx */
  constructor(ctx) {
    this.ctx = ctx
    ctx.on('fs/observed', (_target, _observation, /** @type {Execution} */ exec) => void (exec && this.#observing.add(exec)))
  }

  /**
   * Runs a file tool, having first told DSH what the model has really seen.
   * @template T
   * @param {Execution} exec
   * @param {string} given the path as the model wrote it
   * @param {string | undefined} redirected
   * @param {() => Promise<T>} run
   */
  async around(exec, given, redirected, run) {
    const session = exec.agent?.session
    if (!session) return run()
    const seen = this.#seen.get(session) ?? new Map()
    this.#seen.set(session, seen)
    const path = resolve(session.header?.cwd ?? '', given)
    const real = redirected ?? path

    // At worst, DSH asks for a fresh read.
    await this.#vouch(exec, real, seen.get(path)).catch(() => {})
    this.#observing.delete(exec)
    const result = await run()
    if (this.#observing.has(exec)) {
      try {
        if (redirected) seen.set(path, fingerprint(real))
        else seen.delete(path)
      } catch {
        seen.delete(path)
      }
    }
    return result
  }

  /**
   * @param {Execution} exec
   * @param {string} real
   * @param {string | undefined} seen
   */
  async #vouch(exec, real, seen) {
    if (!seen) return
    const fs = this.ctx.get('fs')
    const target = await fs.resolve(real)
    const { version } = await fs.stat(target)
    if (fingerprint(real) === seen) this.ctx.emit('fs/observed', target, { kind: 'present', version }, exec)
  }
}
