// One turn: its title, what can be done with all of its files, and their rows.

import { button, icon } from './controls.js'
import { visible } from './language.js'
import { h } from './react.js'
import { row } from './row.js'

/** @import { File, Turn } from './engine.js' */
/** @import { Shared, rowsOf } from './row.js' */
/** @typedef {Record<string, { title?: string } | undefined>} Sessions DSH's, by id */

/** Enough to tell apart the sessions that DSH does not know, such as another host's. */
const SHOWN_ID_LENGTH = 6

/**
 * `files` are those of the turn's that match the search, and `rows` as many of them as the page has room for.
 * The buttons act on `files`, and never on what the search hides.
 * @param {Shared & { turn: Turn, files: File[], rows: ReturnType<typeof rowsOf>, sessions: Sessions, isSearched: boolean }} props
 */
export function TurnSection({ turn, files, rows, sessions, isSearched, ...shared }) {
  const { language, act } = shared
  const { words } = language
  const names = (/** @type {(file: File) => boolean} */ test) => files.filter(test).map(file => file.name)
  const pointedOut = names(file => file.actions.includes('setAside'))
  const away = names(file => file.state !== 'named' && file.actions.includes('putBack'))
  const session = sessions[turn.session]?.title ??
    (turn.session === shared.sessionId ? words.thisSession : words.anotherSession(turn.session.slice(-SHOWN_ID_LENGTH)))
  return h('section', { className: 'sv-turn' },
    h('header', null,
      h('h3', null, turn.byTidy ? words.tidied : visible(session), !turn.id && h('span', null, words.otherFiles), h('span', null, language.time(turn.time))),
      pointedOut.length > 1 && button('', () => act('setAside', { names: pointedOut }), {}, icon('box'), words.setAllAside(pointedOut.length)),
      isSearched && away.length > 1 && button('', () => act('putBack', { names: away }), {}, icon('undo'), words.putAllBack(away.length)),
      !isSearched && turn.canRedo && button('', () => act('redo', {}), { title: words.redoHint }, icon('redo'), words.redo),
      !isSearched && turn.canUndo && button('', () => act('undo', { turn: turn.id ?? undefined }), { title: words.undoHint }, icon('undo'), words.undo)),
    h('ul', null, rows.map(it => row(it, shared))))
}
