// Asks the engine, by way of the adapter. The methods and their answers are in docs/contributing/serve.md.

import { useEffect, useState, useSyncExternalStore } from './react.js'
import { Signal } from './signal.js'

/**
 * @typedef {'putBack' | 'pin' | 'unpin' | 'remove' | 'setAside'} Action
 * @typedef {object} File
 * @property {string} path
 * @property {string} name
 * @property {string} identity
 * @property {'set-aside' | 'named' | 'kept' | 'archived' | 'deleted'} state
 * @property {string | null} folder
 * @property {boolean} inline
 * @property {string | null} purpose
 * @property {string | null} command
 * @property {string | null} rule
 * @property {string | null} reason
 * @property {string | null} doubt
 * @property {number} bytes
 * @property {number | null} modified
 * @property {number} revisions
 * @property {boolean} pinned
 * @property {number | null} expires
 * @property {Action[]} actions
 *
 * @typedef {{ id: string | null, session: string, time: number, byTidy: boolean, canUndo: boolean, canRedo: boolean, files: File[] }} Turn
 * @typedef {{ turns: Turn[], session: string, readOnly: boolean }} History
 * @typedef {{ id: string, time: number | null, bytes: number }} Revision
 * @typedef {{ text?: string, truncated?: boolean, image?: { mediaType: string, base64: string }, revisions?: Revision[] }} Contents
 * @typedef {{ results: { path: string, id?: string, status: string, detail?: string, displaced?: boolean }[] }} Changes
 * @typedef {{ path: string, values: Record<string, any>, kinds: { id: string, default: string }[], warnings: string[], readOnly: boolean }} Settings
 */

const PATIENCE_MS = 4000

/** How many requests have gone unanswered for long. */
const overdue = new Signal(0)

export const useIsSlow = () => useSyncExternalStore(overdue.subscribe, () => overdue.value > 0)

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
  const request = { method: 'POST', keepalive: method === 'saveSettings', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ method, sessionId, params }) }
  let isOverdue = false
  const timer = setTimeout(() => {
    isOverdue = true
    overdue.set(overdue.value + 1)
  }, PATIENCE_MS)
  const response = await fetch('api/scratch-vault/call', request).catch(error => Promise.reject(new Failure(error.message))).finally(() => {
    clearTimeout(timer)
    if (isOverdue) overdue.set(overdue.value - 1)
  })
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
