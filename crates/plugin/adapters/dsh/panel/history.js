// A session's history, kept current while the tab or any card shows it.

import { ask } from './engine.js'
import { useEffect, useSyncExternalStore } from './react.js'
import { Signal } from './signal.js'

/** @import { Failure, History } from './engine.js' */

const POLL_INTERVAL_MS = 1000
/** Nothing tells the adapter of an edit or a commit, so the tab looks again: this often, or less if looking is slow. */
const DISK_INTERVAL_MS = 3000
const IDLE_PER_BUSY = 20

class Watch {
  state = new Signal(/** @type {{ history?: History, failure?: Failure }} */ ({}))
  /** @type {Set<{ followsDisk: boolean }>} */
  #views = new Set()
  /** @type {Promise<void>} */
  #asking = Promise.resolve()
  /** @type {Promise<void> | undefined} */
  #queued
  #nextLook = Infinity
  #stop = () => {}

  /** @param {string} sessionId */
  constructor(sessionId) {
    this.sessionId = sessionId
  }

  /** Resolves once the state is no older than this call. Calls that come meanwhile share one request. */
  refresh = () =>
    (this.#queued ??= this.#asking.then(() => {
      this.#queued = undefined
      return (this.#asking = this.#ask())
    }))

  async #ask() {
    const began = Date.now()
    this.#nextLook = Infinity
    try {
      const history = await ask('history', this.sessionId)
      if (JSON.stringify(history) !== JSON.stringify(this.state.value.history)) this.state.set({ history })
      this.#nextLook = Date.now() + Math.max(DISK_INTERVAL_MS, IDLE_PER_BUSY * (Date.now() - began))
    } catch (error) {
      this.state.set({ failure: /** @type {Failure} */ (error) })
    }
  }

  /** @param {{ followsDisk: boolean }} view */
  add(view) {
    if (this.#views.add(view).size === 1) this.#start()
    return () => {
      this.#views.delete(view)
      if (this.#views.size === 0) this.#stop()
    }
  }

  #start() {
    let [seen, timer, isLive] = ['', 0, true]
    const poll = async () => {
      // The adapter answers this one from memory.
      const now = document.hidden && seen ? seen : await ask('version', this.sessionId).catch(() => 'unreachable')
      if (!isLive) return
      const isDue = !document.hidden && Date.now() > this.#nextLook && [...this.#views].some(view => view.followsDisk)
      if (now !== seen || isDue) this.refresh()
      seen = now
      timer = setTimeout(poll, POLL_INTERVAL_MS)
    }
    poll()
    addEventListener('focus', this.refresh)
    this.#stop = () => {
      isLive = false
      clearTimeout(timer)
      removeEventListener('focus', this.refresh)
      this.state.set({})
    }
  }
}

/** @type {Map<string, Watch>} */
const watches = new Map()

/**
 * @param {string} sessionId
 * @param {{ followsDisk: boolean }} view whether it must notice changes that were made outside DSH
 */
export function useHistory(sessionId, view) {
  const watch = watches.get(sessionId) ?? new Watch(sessionId)
  watches.set(sessionId, watch)
  useEffect(() => watch.add(view), [watch])
  return { ...useSyncExternalStore(watch.state.subscribe, () => watch.state.value), refresh: watch.refresh }
}
