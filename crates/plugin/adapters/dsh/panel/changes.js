// Sends one change at a time, and words what came of it.

import { ask } from './engine.js'
import { visible } from './language.js'
import { useRef, useState } from './react.js'

/** @import { Outcome } from './controls.js' */
/** @import { Changes, Failure } from './engine.js' */
/** @import { Language } from './language.js' */

/**
 * @param {Changes['results']} results
 * @param {Language} language
 * @param {(ids: string[]) => void} putBeside
 * @returns {Outcome}
 */
function outcomeOf(results, { words }, putBeside) {
  const done = results.filter(({ status }) => status !== 'refused')
  const refused = results.filter(({ status }) => status === 'refused')
  const displaced = refused.flatMap(({ id, displaced }) => (id && displaced ? [id] : []))
  const what = done.length === 1 ? visible(done[0].path) : words.files(done.length)
  const lines = [
    done.length > 0 && (words.done[done[0].status]?.(what) ?? what),
    ...refused.map(({ path, detail, displaced }) => words.refused(displaced ? words.displaced(visible(path)) : visible(detail ?? path))),
  ]
  return {
    text: lines.filter(Boolean).join('\n') || words.nothingToDo,
    isRefusal: refused.length > 0,
    offer: displaced.length > 0 ? { label: words.putBeside, accept: () => putBeside(displaced) } : undefined,
  }
}

/**
 * @param {string} sessionId
 * @param {Language} language
 * @param {() => Promise<void>} refresh
 */
export function useChanges(sessionId, language, refresh) {
  const [isBusy, setBusy] = useState(false)
  const [outcome, setOutcome] = useState(/** @type {Outcome | undefined} */ (undefined))
  const isSending = useRef(false)
  /** @type {(method: string, params: object) => Promise<void>} */
  const change = async (method, params) => {
    if (isSending.current) return
    isSending.current = true
    setBusy(true)
    setOutcome(undefined)
    try {
      const { results } = /** @type {Changes} */ (await ask(method, sessionId, params))
      // Until the rows are new, their buttons would act on what is no longer so.
      await refresh()
      setOutcome(outcomeOf(results, language, names => change('putBack', { names, beside: true })))
    } catch (error) {
      const { message, isSilence } = /** @type {Failure} */ (error)
      setOutcome({ text: isSilence ? language.words.unanswered(message) : language.words.refused(message), isRefusal: true })
      refresh()
    }
    isSending.current = false
    setBusy(false)
  }
  return { isBusy, outcome, change, dismiss: () => setOutcome(undefined) }
}
