// Asks the engine, by way of the adapter. The methods and their answers are in docs/contributing/serve.md.

import { useEffect, useState } from './react.js'

/**
 * @typedef {'putBack' | 'pin' | 'unpin' | 'remove' | 'setAside'} Action
 * @typedef {object} File
 * @property {string} path
 * @property {string} name
 * @property {'set-aside' | 'named' | 'kept' | 'archived'} state
 * @property {string | null} rule
 * @property {string | null} reason
 * @property {number} bytes
 * @property {number} revisions
 * @property {boolean} pinned
 * @property {number | null} expires
 * @property {Action[]} actions
 *
 * @typedef {{ id: string | null, session: string, time: number, byTidy: boolean, canUndo: boolean, files: File[] }} Turn
 * @typedef {{ turns: Turn[], session: string, readOnly: boolean }} History
 * @typedef {{ id: string, time: number | null, bytes: number }} Revision
 * @typedef {{ text?: string, truncated?: boolean, image?: { mediaType: string, base64: string }, revisions?: Revision[] }} Contents
 * @typedef {{ results: { path: string, status: string, detail?: string }[] }} Changes
 * @typedef {{ path: string, values: Record<string, any>, kinds: { id: string, default: string }[], warnings: string[], readOnly: boolean }} Settings
 */

const POLL_INTERVAL_MS = 1000

export class Failure extends Error {
  /** Whether nothing answered, as opposed to the engine's saying no. */
  isSilence = true
}

/**
 * @param {string} method
 * @param {string} [sessionId]
 * @param {object} [params]
 * @returns {Promise<any>}
 */
export async function ask(method, sessionId, params) {
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ method, sessionId, params }) }
  const response = await fetch('api/scratch-vault/call', request).catch(error => Promise.reject(new Failure(error.message)))
  if (response.ok) return response.json()
  const { error } = await response.json().catch(() => ({ error: `HTTP ${response.status}` }))
  throw Object.assign(new Failure(error), { isSilence: ![400, 422].includes(response.status) })
}

/**
 * The answer to a question, asked again whenever `version` changes. The last answer stands until the next has come.
 * @param {string} method
 * @param {string | undefined} sessionId
 * @param {object} params
 * @param {unknown} version
 * @returns {{ answer?: any, failure?: Failure }}
 */
export function useAnswer(method, sessionId, params, version) {
  const [state, setState] = useState({})
  useEffect(() => {
    let isCurrent = true
    ask(method, sessionId, params).then(
      answer => isCurrent && setState({ answer }),
      failure => isCurrent && setState({ failure }),
    )
    return () => void (isCurrent = false)
  }, [method, sessionId, JSON.stringify(params), version])
  return state
}

/**
 * A number that rises when the history may have changed, and a function that raises it.
 * The adapter answers the poll from memory.
 * @param {string} sessionId
 * @returns {[number, () => void]}
 */
export function useVersion(sessionId) {
  const [version, setVersion] = useState(0)
  const refresh = () => setVersion(version => version + 1)
  useEffect(() => {
    let [seen, timer, isLive] = ['', 0, true]
    const poll = async () => {
      const now = document.hidden ? seen : await ask('version', sessionId).catch(() => 'unreachable')
      if (!isLive) return
      if (seen && now !== seen) refresh()
      seen = now
      timer = setTimeout(poll, POLL_INTERVAL_MS)
    }
    poll()
    // The person may have used the command line meanwhile.
    addEventListener('focus', refresh)
    return () => {
      isLive = false
      clearTimeout(timer)
      removeEventListener('focus', refresh)
    }
  }, [sessionId])
  return [version, refresh]
}
