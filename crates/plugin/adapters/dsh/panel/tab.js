// The Scratch tab: what was set aside or named, turn by turn.

import { Confirmation, Toast, button, failed, icon, loading, placeholder, segments } from './controls.js'
import { ask, useAnswer, useVersion } from './engine.js'
import { visible } from './language.js'
import { h, useEffect, useMemo, useRef, useState } from './react.js'
import { TurnSection } from './turn.js'

/** @import { ChangeEvent, KeyboardEvent } from 'react' */
/** @import { Outcome } from './controls.js' */
/** @import { Changes, Failure, History, Turn } from './engine.js' */
/** @import { Language } from './language.js' */
/** @typedef {(method: string, params: { names?: string[], turn?: string }, path?: string) => void} Act */

const ROWS_AT_A_TIME = 100

/**
 * Each turn that has a match, with its matching files.
 * @param {Turn[]} turns
 * @param {string} search
 * @param {Language} language
 */
function matching(turns, search, language) {
  const terms = search.toLowerCase().split(/\s+/)
  const found = turns.map(turn => ({
    turn,
    files: turn.files.filter(file => {
      const text = `${file.path} ${language.reason(file)}`.toLowerCase()
      return terms.every(term => text.includes(term))
    }),
  }))
  return found.filter(({ files }) => files.length > 0)
}

/** @param {{ files: unknown[] }[]} groups */
const countFiles = groups => groups.reduce((sum, { files }) => sum + files.length, 0)

/** @param {KeyboardEvent<HTMLElement>} event */
function moveBetweenRows(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
  const rows = [...event.currentTarget.querySelectorAll('.sv-summary')]
  const at = rows.indexOf(/** @type {Element} */ (event.target))
  if (!step || at < 0) return
  event.preventDefault()
  ;/** @type {HTMLElement | undefined} */ (rows[at + step])?.focus()
}

/**
 * Sends one change at a time, and words what came of it.
 * @param {string} sessionId
 * @param {Language} language
 * @param {() => void} refresh
 */
function useChanges(sessionId, { words }, refresh) {
  const [isBusy, setBusy] = useState(false)
  const [outcome, setOutcome] = useState(/** @type {Outcome | undefined} */ (undefined))
  /** @type {(method: string, params: object) => Promise<void>} */
  const change = async (method, params) => {
    if (isBusy) return
    setBusy(true)
    try {
      const { results } = /** @type {Changes} */ (await ask(method, sessionId, params))
      const done = results.filter(({ status }) => status !== 'refused')
      const what = done.length === 1 ? visible(done[0].path) : words.files(done.length)
      const refusals = results.flatMap(({ status, detail, path }) => (status === 'refused' ? [words.refused(visible(detail ?? path))] : []))
      const lines = [...(done.length > 0 ? [words.done[done[0].status]?.(what) ?? what] : []), ...refusals]
      setOutcome(lines.length > 0 ? { text: lines.join('\n'), isRefusal: refusals.length > 0 } : undefined)
    } catch (error) {
      setOutcome({ text: words.refused(/** @type {Failure} */ (error).message), isRefusal: true })
    }
    setBusy(false)
    refresh()
  }
  return { isBusy, outcome, change, dismiss: () => setOutcome(undefined) }
}

/** @param {{ sessionId: string, language: Language }} props */
export function Tab({ sessionId, language }) {
  const { words } = language
  const [version, refresh] = useVersion(sessionId)
  /** @type {{ answer?: History, failure?: Failure }} */
  const { answer: history, failure } = useAnswer('history', sessionId, {}, version)
  const { isBusy, outcome, change, dismiss } = useChanges(sessionId, language, refresh)
  const [scope, setScope] = useState(/** @type {'session' | 'workspace'} */ ('session'))
  const [search, setSearch] = useState('')
  const [limit, setLimit] = useState(ROWS_AT_A_TIME)
  const [toDelete, setToDelete] = useState(/** @type {{ params: object, path: string } | undefined} */ (undefined))
  const found = useMemo(() => matching(history?.turns ?? [], search, language), [history, search, language])
  // What the person tidied away belongs to no session, and should not vanish from under their hands.
  const started = history?.turns.findLast(turn => turn.session === history.session)?.time ?? Infinity
  const ofSession = found.filter(({ turn }) => turn.session === history?.session || (turn.byTidy && turn.time >= started))
  const inScope = scope === 'session' ? ofSession : found

  // A change takes away the button that made it, and with it the keyboard's place.
  const list = useRef(/** @type {HTMLDivElement | null} */ (null))
  const nearFocus = useRef(/** @type {(HTMLElement | null | undefined)[]} */ ([]))
  useEffect(() => {
    if (document.activeElement !== document.body) return
    nearFocus.current.splice(0).find(element => element?.isConnected)?.focus({ preventScroll: true })
  }, [history])
  /** @type {Act} */
  const act = (method, params, path = '') => {
    const row = document.activeElement?.closest('.sv-file')
    const rows = [row, row?.nextElementSibling, document.activeElement?.closest('.sv-turn'), list.current]
    nearFocus.current = [...rows.map(it => /** @type {HTMLElement | null} */ (it?.querySelector('.sv-summary'))), list.current]
    if (method === 'remove') setToDelete({ params, path })
    else change(method, params)
  }

  function turns() {
    if (failure) return failed(language, failure, refresh)
    if (!history) return loading(language)
    if (inScope.length === 0) {
      const elsewhere = found.length > 0 && button('outline', () => setScope('workspace'), {}, words.showEarlier(language.number(countFiles(found))))
      return search.trim() ? placeholder('search', words.noMatch, '', elsewhere) : placeholder('box', words.empty[scope], words.emptyHint, elsewhere)
    }
    let room = limit
    const sections = inScope.map(({ turn, files }) => {
      const shown = files.slice(0, room)
      room -= shown.length
      const isEarlier = turn.session !== history.session
      return shown.length > 0 && h(TurnSection, { key: `${turn.id} ${turn.session}`, turn, files: shown, isEarlier, sessionId, language, act })
    })
    const more = countFiles(inScope) - limit
    const showMore = () => setLimit(limit + ROWS_AT_A_TIME)
    return [...sections, more > 0 && button('outline wide', showMore, { key: 'more' }, words.showMore(language.number(more)))]
  }

  /** @type {(groups: { files: unknown[] }[]) => import('react').ReactNode} */
  const count = groups => history && h('span', { className: 'sv-count' }, language.number(countFiles(groups)))
  const onSearch = (/** @type {ChangeEvent<HTMLInputElement>} */ event) => {
    setSearch(event.target.value)
    setLimit(ROWS_AT_A_TIME)
  }
  // With this attribute DSH lets a view scroll by itself, under the composer.
  return h('section', { className: 'sv sv-tab', lang: language.tag, 'aria-label': 'Scratch Vault', 'data-conversation-composer-overlay': '' },
    h('div', { className: 'sv-top' },
      h('div', { className: 'sv-toolbar' },
        segments(scope, setScope, [['session', words.thisSession, count(ofSession)], ['workspace', words.allSessions, count(found)]]),
        h('label', { className: 'sv-search' }, icon('search'),
          h('input', { type: 'search', value: search, onChange: onSearch, placeholder: words.search, 'aria-label': words.search }))),
      history?.readOnly && h('p', { className: 'sv-notice' }, words.readOnly)),
    h('div', { className: 'sv-list', ref: list, tabIndex: -1, 'aria-busy': isBusy, onKeyDown: moveBetweenRows }, turns()),
    h(Toast, { outcome, dismiss, language }),
    toDelete && h(Confirmation, {
      title: words.confirmDelete(visible(toDelete.path)),
      text: words.confirmDeleteHint,
      cancel: words.cancel,
      confirm: words.actions.remove,
      onAnswer(yes) {
        setToDelete(undefined)
        if (yes) change('remove', toDelete.params)
      },
    }))
}
