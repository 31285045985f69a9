// A client for `scratch-vault serve`. It starts the binary, restarts it if it dies, and gives up on a stalled one.

import { spawn } from 'node:child_process'
import { accessSync, chmodSync, constants, existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, isAbsolute, join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'

const WIRED_BINARY = ''
const PROTOCOL = 1
/** The engine may wait 2 s for another session, and 3 s for a lock. */
const STALL_MS = 6000
const TICK_MS = 250
/** A request that may rightly take long is no reason to wait long for a program that has stopped altogether. */
const PING_AFTER_MS = 1000
/** After a stall, calls go through at once for this long. */
const REST_MS = 30_000
const HOW_TO_INSTALL =
  'the scratch-vault program was not found. Install it from a release archive or with `cargo install`, ' +
  'put it on PATH, and restart'

/** The server's own answer that a request failed, as opposed to its silence. */
export class Refusal extends Error {}
class Death extends Error {}

/** Whether `init` wrote this copy, as opposed to a package that carries the binary. */
export const isWired = () => Boolean(WIRED_BINARY)

/**
 * @param {string} wired the path that `init` gave, which may start with `~/`
 * @returns {string | undefined}
 */
export function findBinary(wired = WIRED_BINARY) {
  const name = process.platform === 'win32' ? 'scratch-vault.exe' : 'scratch-vault'
  // Windows on Arm runs the x64 program.
  const build = process.platform === 'win32' ? name : `${process.platform}-${process.arch}/${name}`
  const carried = fileURLToPath(new URL(`../plugin/bin/${build}`, import.meta.url))
  if (!wired && existsSync(carried)) {
    try {
      accessSync(carried, constants.X_OK)
    } catch {
      // Package managers drop the executable bit, and the package has no install script to set it.
      chmodSync(carried, 0o755)
    }
    return carried
  }
  // Desktop apps start without the user's PATH. A relative folder would be the workspace's to fill.
  const folders = [...(process.env.PATH ?? '').split(delimiter), join(homedir(), '.cargo', 'bin')].filter(isAbsolute)
  return [wired.replace(/^~(?=\/)/, homedir), ...folders.map(folder => join(folder, name))].find(path => path && existsSync(path))
}

/** One running `scratch-vault serve`. */
class Server {
  /** @type {Map<number, { resolve: (result: any) => void, reject: (error: Error) => void }>} */
  #waiting = new Map()
  #lastId = 0
  #child
  alive = true

  /** @param {string} binary */
  constructor(binary) {
    this.#child = spawn(binary, ['serve'], { stdio: ['pipe', 'pipe', 'ignore'], windowsHide: true })
    this.closed = new Promise(resolve => this.#child.on('close', resolve).on('error', resolve))
    this.#child.on('error', error => this.#fail(new Death(`cannot start ${binary}: ${error.message}`)))
    this.#child.on('close', (code, signal) => this.#fail(new Death(`${binary} ended with ${signal ?? `code ${code}`}`)))
    this.#child.stdin.on('error', () => {})
    createInterface({ input: this.#child.stdout, crlfDelay: Infinity }).on('line', line => this.#receive(line))
    // Only a request's timer may keep the host running.
    for (const handle of /** @type {any[]} */ ([this.#child, this.#child.stdin, this.#child.stdout])) handle.unref?.()
  }

  /**
   * @param {string} method
   * @param {object} params
   * @param {number} timeoutMs
   * @returns {Promise<any>}
   */
  request(method, params, timeoutMs) {
    const id = ++this.#lastId
    // Counted in ticks, so that a host that is too busy to read the answer does not blame the engine.
    let waitedMs = 0
    const tick = () => {
      waitedMs += TICK_MS
      if (waitedMs >= timeoutMs) this.kill(new Error(`the engine gave no answer in ${timeoutMs / 1000} s`))
      else if (timeoutMs > STALL_MS && waitedMs % STALL_MS === PING_AFTER_MS) this.request('ping', {}, STALL_MS).catch(() => {})
    }
    const timer = setInterval(tick, TICK_MS)
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve, reject })
      // JSON can carry half a surrogate pair, which is not text.
      const wellFormed = (/** @type {string} */ _, /** @type {any} */ value) => value?.toWellFormed?.() ?? value
      this.#child.stdin.write(`${JSON.stringify({ id, protocol: PROTOCOL, method, params }, wellFormed)}\n`)
    }).finally(() => {
      clearInterval(timer)
      this.#waiting.delete(id)
    })
  }

  /** @param {string} line */
  #receive(line) {
    try {
      const { id, result, error } = JSON.parse(line)
      if (error) this.#waiting.get(id)?.reject(new Refusal(error.message))
      else this.#waiting.get(id)?.resolve(result)
    } catch {
      this.kill(new Error('the engine gave an answer that is not JSON'))
    }
  }

  /** @param {Error} error */
  #fail(error) {
    this.alive = false
    for (const { reject } of this.#waiting.values()) reject(error)
  }

  /** @param {Error} error */
  kill(error) {
    this.#fail(error)
    this.#child.kill('SIGKILL')
  }

  finish() {
    this.#child.stdin.end()
  }
}

export class Client {
  /** @type {Server | undefined} */
  #server
  /** @type {{ until: number, cause: Error } | undefined} */
  #resting
  /** One error fails every request that is waiting, and counts once. */
  #stalls = new Set()

  /**
   * Sends one request; see docs/contributing/serve.md. It rejects if the engine refuses, is missing, dies or stalls.
   * Events are safe to repeat, so by default a request that the engine died on is sent once more.
   *
   * @param {string} method
   * @param {object} [params]
   * @param {{ timeoutMs?: number, repeat?: boolean }} [options]
   * @returns {Promise<any>}
   */
  async request(method, params = {}, { timeoutMs = STALL_MS, repeat = true } = {}) {
    if (this.#resting && Date.now() < this.#resting.until) throw this.#resting.cause
    if (!this.#server?.alive) {
      const binary = findBinary()
      if (!binary) throw new Error(HOW_TO_INSTALL)
      this.#server = new Server(binary)
    }
    try {
      const result = await this.#server.request(method, params, timeoutMs)
      this.#stalls.clear()
      return result
    } catch (error) {
      if (error instanceof Death && repeat) return this.request(method, params, { timeoutMs, repeat: false })
      if (!(error instanceof Refusal || error instanceof Death) && this.#stalls.add(error).size > 1) {
        this.#resting = { until: Date.now() + REST_MS * 2 ** (this.#stalls.size - 2), cause: /** @type {Error} */ (error) }
      }
      throw error
    }
  }

  /** Lets the engine finish its work and exit. */
  async close(timeoutMs = 2000) {
    const server = this.#server
    this.#resting = { until: Infinity, cause: new Error('the host is stopping') }
    if (!server?.alive) return
    server.finish()
    await new Promise(resolve => {
      const timer = setTimeout(() => resolve(server.kill(new Error('the host is stopping'))), timeoutMs)
      server.closed.then(() => resolve(clearTimeout(timer)))
    })
  }
}
