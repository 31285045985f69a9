// The Scratch tab: what was set aside, pointed out or deleted, turn by turn.

import { useChanges } from './changes.js'
import { Confirmation, Toast, button, failed, icon, loading, placeholder, segments } from './controls.js'
import { ask } from './engine.js'
import { useHistory } from './history.js'
import { visible } from './language.js'
import { h, useEffect, useMemo, useRef, useState } from './react.js'
import { rowsOf } from './row.js'
import { TurnSection } from './turn.js'

/** @import { ChangeEvent, KeyboardEvent } from 'react' */
/** @import { Failure, File, History } from './engine.js' */
/** @import { Language } from './language.js' */
/** @import { Sessions } from './turn.js' */
/** @typedef {(method: string, params: { names?: string[], turn?: string }, path?: string) => void} Act */

const ROWS_AT_A_TIME = 100
const TYPING_PAUSE_MS = 200

/**
 * Each turn that has a match, with its matching files. What the rows show is matched at once, and the engine then
 * adds the files whose content matches.
 * @param {string} sessionId
 * @param {History | undefined} history
 * @param {string} query
 * @param {Language} language
 */
function useSearch(sessionId, history, query, language) {
  const [found, setFound] = useState(/** @type {{ query: string, identities?: string[], failure?: Failure }} */ ({ query: '' }))
  useEffect(() => {
    if (!query) return
    let isCurrent = true
    const timer = setTimeout(async () => {
      const answer = await ask('find', sessionId, { query }).catch(failure => ({ failure }))
      if (isCurrent) setFound({ ...answer, query })
    }, TYPING_PAUSE_MS)
    return () => {
      isCurrent = false
      clearTimeout(timer)
    }
  }, [query, history])
  const answer = found.query === query ? found : undefined
  const groups = useMemo(() => {
    const [terms, byContent] = [query.toLowerCase().split(/\s+/), new Set(answer?.identities)]
    const matches = (/** @type {File} */ file) => {
      const text = `${file.path} ${file.purpose ?? ''} ${language.reason(file)}`.toLowerCase()
      return byContent.has(file.identity) || terms.every(term => text.includes(term))
    }
    return (history?.turns ?? []).map(turn => ({ turn, files: turn.files.filter(matches) })).filter(({ files }) => files.length > 0)
  }, [history, query, answer, language])
  return { found: groups, isSearching: Boolean(query) && !answer, searchFailure: answer?.failure }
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

/** @param {{ sessionId: string, sessions: Sessions, language: Language }} props */
export function Tab({ sessionId, sessions, language }) {
  const { words } = language
  const { history, failure, refresh } = useHistory(sessionId, { followsDisk: true })
  const { isBusy, outcome, change, dismiss } = useChanges(sessionId, language, refresh)
  const [scope, setScope] = useState(/** @type {'session' | 'workspace'} */ ('session'))
  const [search, setSearch] = useState('')
  const [limit, setLimit] = useState(ROWS_AT_A_TIME)
  const [toDelete, setToDelete] = useState(/** @type {{ params: object, path: string } | undefined} */ (undefined))
  const query = search.trim()
  const { found, isSearching, searchFailure } = useSearch(sessionId, history, query, language)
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
    if (!history || (isSearching && inScope.length === 0)) return loading(language)
    if (inScope.length === 0) {
      const elsewhere = found.length > 0 && button('outline', () => setScope('workspace'), {}, words.showEarlier(language.number(countFiles(found))))
      return query ? placeholder('search', words.noMatch, '', elsewhere) : placeholder('box', words.empty[scope], words.emptyHint, elsewhere)
    }
    let room = limit
    const sections = inScope.map(({ turn, files }) => {
      const rows = rowsOf(files)
      const shown = rows.slice(0, Math.max(0, room))
      room -= rows.length
      const props = { turn, files, rows: shown, sessions, isSearched: Boolean(query), sessionId, language, act }
      return shown.length > 0 && h(TurnSection, { key: `${turn.id} ${turn.session}`, ...props })
    })
    const more = -room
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
      history?.readOnly && h('p', { className: 'sv-notice' }, words.readOnly),
      searchFailure && h('p', { className: 'sv-notice', role: 'alert' }, words.contentNotSearched(searchFailure.message))),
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
