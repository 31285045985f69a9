// The row of a file, or of a folder that came and went as one item.

import { button, icon } from './controls.js'
import { visible } from './language.js'
import { h, useState } from './react.js'
import { Viewer } from './viewer.js'

/** @import { ReactNode } from 'react' */
/** @import { Action, File } from './engine.js' */
/** @import { Language } from './language.js' */
/** @import { Act } from './tab.js' */
/** @import { Chosen } from './viewer.js' */
/** @typedef {{ sessionId: string, language: Language, act: Act }} Shared */

/** @type {Partial<Record<Action, 'pin' | 'trash'>>} */
const ACTION_ICONS = { pin: 'pin', unpin: 'pin', remove: 'trash' }
const FILES_AT_A_TIME = 100

/**
 * The files of each row. Those of one folder share a row while they share a state.
 * @param {File[]} files
 */
export function rowsOf(files) {
  /** @type {Map<string, File[]>} */
  const rows = new Map()
  for (const file of files) {
    const key = file.folder ? `${file.state} ${file.folder}` : file.identity
    if (!rows.get(key)?.push(file)) rows.set(key, [file])
  }
  return [...rows].map(([key, files]) => ({ key, files }))
}

/**
 * @param {Shared & { path: string, files: File[], fact: string | false, purpose?: string | null, chosen?: Chosen, body: () => ReactNode }} props
 */
function Row({ path, files, fact, purpose, chosen, body, language, act }) {
  const { words } = language
  const [isOpen, setOpen] = useState(false)
  const [first] = files
  const expires = files.reduce((earliest, file) => Math.min(earliest, file.expires ?? Infinity), Infinity)
  const facts = [
    fact,
    language.size(files.reduce((sum, file) => sum + file.bytes, 0)),
    files.every(file => file.pinned) ? words.pinned : expires < Infinity && language.expiry(expires),
  ]
  const state = first.state === 'kept' && first.revisions > 0 ? 'put-back' : first.state
  // What is put back is what the row shows.
  const revision = isOpen ? chosen : undefined
  const offered = new Set(files.flatMap(file => file.actions))
  if (offered.has('pin')) offered.delete('unpin')
  if (files.some(file => file.pinned)) offered.delete('remove')
  if (revision && offered.size > 0 && state === 'put-back') offered.add('putBack')

  const actionButton = (/** @type {Action} */ action) => {
    const word = action === 'putBack' && state === 'named' ? 'keep' : action
    const older = action === 'putBack' && revision
    const [picture, label] = [ACTION_ICONS[action], older ? words.putBackRevision(older.number) : words.actions[word]]
    const names = older ? [older.id] : files.filter(file => file.actions.includes(action)).map(file => file.name)
    // Pin and Unpin are one button, which keeps the focus.
    const props = { key: picture ?? action, 'aria-label': `${label} ${visible(path)}`, title: words.actionHints[word], 'data-action': action }
    return button(picture ? 'square' : 'outline', () => act(action, { names }, path), props, picture ? icon(picture) : label)
  }
  const reason = state === 'deleted' || (state === 'archived' && purpose) ? '' : language.reason(first)
  return h('li', { className: 'sv-file' },
    h('div', { className: 'sv-row' },
      h('button', { type: 'button', className: 'sv-summary', 'aria-expanded': isOpen, onClick: () => setOpen(!isOpen) },
        icon('chevron'),
        h('span', { className: 'sv-title' },
          h('span', { className: 'sv-path' }, visible(path)),
          h('span', { className: 'sv-tag', 'data-state': state }, words.states[state]),
          h('span', { className: 'sv-facts' }, facts.filter(Boolean).join(' · '))),
        purpose && h('span', { className: 'sv-purpose' }, visible(purpose)),
        reason && h('span', { className: 'sv-reason', title: first.reason }, visible(reason))),
      h('div', { className: 'sv-actions' }, /** @type {Action[]} */ (['putBack', 'setAside', 'pin', 'unpin', 'remove']).filter(it => offered.has(it)).map(actionButton))),
    isOpen && body())
}

/** @param {Shared & { file: File }} props */
function FileRow({ file, ...shared }) {
  const { sessionId, language } = shared
  const [chosen, choose] = useState(/** @type {Chosen | undefined} */ (undefined))
  return h(Row, {
    ...shared,
    path: file.path,
    files: [file],
    fact: file.revisions > 1 && language.words.revisions(file.revisions),
    purpose: file.purpose,
    chosen,
    body: () => h(Viewer, { file, chosen, choose, sessionId, language }),
  })
}

/** @param {Shared & { files: File[] }} props */
function FolderRow({ files, ...shared }) {
  const { words, number } = shared.language
  const [limit, setLimit] = useState(FILES_AT_A_TIME)
  const body = () => h('div', { className: 'sv-members' },
    h('ul', null, files.slice(0, limit).map(file => h(FileRow, { key: file.identity, file, ...shared }))),
    files.length > limit && button('outline wide', () => setLimit(limit + FILES_AT_A_TIME), {}, words.showMore(number(files.length - limit))))
  return h(Row, { ...shared, path: `${files[0].folder}/`, files, fact: words.files(files.length), body })
}

/** @type {(row: { key: string, files: File[] }, shared: Shared) => ReactNode} */
export const row = ({ key, files }, shared) =>
  files.length > 1 ? h(FolderRow, { key, files, ...shared }) : h(FileRow, { key, file: files[0], ...shared })
