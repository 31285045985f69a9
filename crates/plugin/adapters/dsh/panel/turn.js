// One turn, and a row for each of its files.

import { button, icon } from './controls.js'
import { visible } from './language.js'
import { h, useState } from './react.js'
import { Viewer } from './viewer.js'

/** @import { Action, File, Turn } from './engine.js' */
/** @import { Language } from './language.js' */
/** @import { Act } from './tab.js' */
/** @typedef {{ sessionId: string, language: Language, act: Act }} Shared */

/** @type {Partial<Record<Action, 'pin' | 'trash'>>} */
const ACTION_ICONS = { pin: 'pin', unpin: 'pin', remove: 'trash' }

/** @param {Shared & { file: File }} props */
function FileRow({ file, sessionId, language, act }) {
  const { words } = language
  const [isOpen, setOpen] = useState(false)
  const path = visible(file.path)
  const facts = [
    language.size(file.bytes),
    file.revisions > 1 && words.revisions(file.revisions),
    file.pinned ? words.pinned : file.expires && language.expiry(file.expires),
  ]
  const actionButton = (/** @type {Action} */ action) => {
    const [picture, label] = [ACTION_ICONS[action], words.actions[action]]
    // Pin and Unpin are one button, which keeps the focus.
    const props = { key: picture ?? action, 'aria-label': `${label} ${path}`, title: words.actionHints[action], 'data-action': action }
    return button(picture ? 'square' : 'outline', () => act(action, { names: [file.name] }, file.path), props, picture ? icon(picture) : label)
  }
  return h('li', { className: 'sv-file' },
    h('div', { className: 'sv-row' },
      h('button', { type: 'button', className: 'sv-summary', 'aria-expanded': isOpen, onClick: () => setOpen(!isOpen) },
        icon('chevron'),
        h('span', { className: 'sv-title' },
          h('span', { className: 'sv-path' }, path),
          h('span', { className: 'sv-tag', 'data-state': file.state }, words.states[file.state]),
          h('span', { className: 'sv-facts' }, facts.filter(Boolean).join(' · '))),
        h('span', { className: 'sv-reason', title: file.reason }, visible(language.reason(file)))),
      h('div', { className: 'sv-actions' }, file.actions.map(actionButton))),
    isOpen && h(Viewer, { key: `${file.state} ${file.revisions} ${file.bytes}`, file, sessionId, language }))
}

/**
 * `files` are those of the turn's that the search and the page's length let through.
 * @param {Shared & { turn: Turn, files: File[], isEarlier: boolean }} props
 */
export function TurnSection({ turn, files, isEarlier, ...shared }) {
  const { language, act } = shared
  const { words } = language
  const named = files.filter(file => file.actions.includes('setAside')).map(file => file.name)
  const title = turn.byTidy ? words.tidied : turn.id ? words.turn : words.otherFiles
  return h('section', { className: 'sv-turn' },
    h('header', null,
      h('h3', null, title, h('span', null, language.time(turn.time)), isEarlier && !turn.byTidy && h('span', null, words.anotherSession)),
      named.length > 1 && button('', () => act('setAside', { names: named }), {}, icon('box'), words.setNamedAside(named.length)),
      turn.canUndo && button('', () => act('undo', { turn: turn.id ?? undefined }), { title: words.undoHint }, icon('undo'), words.undo)),
    h('ul', null, files.map(file => h(FileRow, { key: file.name, file, ...shared }))))
}
