// A value that views outside one React tree share.

/** @template T */
export class Signal {
  /** @type {Set<() => void>} */
  #listeners = new Set()

  /** @param {T} value */
  constructor(value) {
    this.value = value
  }

  /** @param {T} value */
  set(value) {
    this.value = value
    this.#listeners.forEach(listener => listener())
  }

  subscribe = (/** @type {() => void} */ listener) => {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }
}
