// What `/scratch` shows: the line at the end of a turn as a card, and a command's answer.

import { useChanges } from './changes.js'
import { button, icon, loading } from './controls.js'
import { useIsSlow } from './engine.js'
import { useHistory } from './history.js'
import { visible } from './language.js'
import { h, useEffect, useRef, useSyncExternalStore } from './react.js'
import { Signal } from './signal.js'

/** @import { ReactNode } from 'react' */
/** @import { Language } from './language.js' */
/** @typedef {{ kind: 'success' | 'error', text?: string }} Answer */
/** @typedef {{ args: string | null, outcome: Answer | null }} Command DSH's record of one */
/** @typedef {{ what: 'set-aside' | 'pointed-out' | 'deleted', count: number, paths: string[], turns: string[] }} Part */
/** @typedef {{ parts: Part[], rest: string[] }} Line */

/** The answer that no chat shows, as in a new session or under another tab. */
const unseen = new Signal(/** @type {{ sessionId: string, answer: Answer } | undefined} */ (undefined))
/** @type {Set<{ sessionId: string }>} */
const cardsOnShow = new Set()

/**
 * @param {string} sessionId
 * @param {Answer} answer
 */
export function noteAnswer(sessionId, answer) {
  if (![...cardsOnShow].some(card => card.sessionId === sessionId)) unseen.set({ sessionId, answer })
}

/**
 * The adapter gives the line as the command's arguments. The engine would refuse them from a person.
 * @param {Command} command
 * @returns {Line | undefined}
 */
const lineOf = ({ args, outcome }) => (outcome?.kind === 'success' && args?.trim().startsWith('{"parts":') ? JSON.parse(args) : undefined)

/**
 * Sentences wrap, and a table's rows keep their columns.
 * @param {Answer} answer
 */
function answerText({ kind, text = '' }) {
  const lines = text.split('\n').map((line, key) => h('span', { key, 'data-columns': /\S {2,}\S/.test(line) }, `${line}\n`))
  return h('pre', { tabIndex: 0, role: kind === 'error' ? 'alert' : undefined }, lines)
}

/**
 * DSH gives a card no way to change the view, so the tab's own button is pressed.
 * @param {HTMLElement | null} from
 * @param {string} label
 */
function openTab(from, label) {
  const tabs = from?.closest(':has([data-conversation-tabs])')?.querySelectorAll('[data-conversation-tabs] [role="tab"]') ?? []
  ;/** @type {HTMLElement | undefined} */ ([...tabs].find(tab => tab.textContent === label))?.click()
}

/** @param {{ line: Line, sessionId: string, language: Language }} props */
function LineCard({ line: { parts, rest }, sessionId, language }) {
  const { words } = language
  const { history, refresh } = useHistory(sessionId, { followsDisk: false })
  const { isBusy, outcome, change } = useChanges(sessionId, language, refresh)
  const isSlow = useIsSlow()
  const card = useRef(/** @type {HTMLDivElement | null} */ (null))
  const turnsOf = (/** @type {Part} */ part) => history?.turns.filter(({ id }) => id && part.turns.includes(id)) ?? []
  const turns = [...new Set(parts.filter(part => part.what !== 'pointed-out').flatMap(turnsOf))]
  const undo = async () => {
    for (const turn of turns.filter(turn => turn.canUndo)) await change('undo', { turn: turn.id })
  }

  /** @type {(part: Part, key: number) => ReactNode} */
  const partLine = (part, key) => {
    const back = new Set(turnsOf(part).flatMap(turn => turn.files).filter(file => file.state === 'kept').map(file => file.path))
    const isBack = part.what !== 'pointed-out' && part.paths.length > 0 && part.paths.every(path => back.has(path))
    const counted = part.paths.some(path => path.endsWith('/')) ? words.filesAndFolders : words.files
    return h('p', { key },
      h('strong', null, words.line[part.what](counted(part.count))), ' ',
      part.paths.flatMap(path => [h('code', { key: path }, visible(path)), ' ']),
      part.count > part.paths.length && part.paths.length > 0 && `${words.andMore(part.count - part.paths.length)} `,
      isBack && h('span', { className: 'sv-tag', 'data-state': 'put-back' }, words.states['put-back']))
  }
  return h('div', { className: 'sv-line', ref: card, 'aria-busy': isBusy },
    icon('box'),
    h('div', null,
      parts.map(partLine),
      rest.map(text => h('p', { key: text }, text)),
      isBusy && isSlow && h('p', { role: 'status' }, words.slow),
      outcome?.isRefusal && h('p', { role: 'alert' }, outcome.text)),
    h('div', { className: 'sv-line-actions' },
      outcome?.offer && button('outline', outcome.offer.accept, {}, outcome.offer.label),
      turns.some(turn => turn.canUndo)
        ? button('outline', undo, { title: words.undoHint }, icon('undo'), words.undo)
        : turns.some(turn => turn.canRedo) && button('outline', () => change('redo', {}), { title: words.redoHint }, icon('redo'), words.redo),
      button('', () => openTab(card.current, words.tab), {}, words.showFiles, icon('chevron'))))
}

/** @param {{ command: Command, sessionId: string, language: Language }} props */
export function Card({ command, sessionId, language }) {
  useEffect(() => {
    const card = { sessionId }
    cardsOnShow.add(card)
    if (unseen.value?.sessionId === sessionId) unseen.set(undefined)
    return () => void cardsOnShow.delete(card)
  }, [sessionId])
  const { args, outcome } = command
  const line = lineOf(command)
  const props = { className: 'sv sv-card', lang: language.tag, role: 'group', 'aria-label': 'Scratch Vault' }
  if (line) return h('div', { ...props, title: outcome?.text }, h(LineCard, { line, sessionId, language }))
  if (!outcome) return h('div', props, loading(language))
  return h('div', props, h('header', null, icon('box'), h('code', null, `/scratch ${args?.trim() ?? ''}`)), answerText(outcome))
}

/**
 * Above the message box, an answer that would otherwise not be seen.
 * @param {{ sessionId: string, language: Language }} props
 */
export function Dock({ sessionId, language }) {
  const latest = useSyncExternalStore(unseen.subscribe, () => unseen.value)
  if (latest?.sessionId !== sessionId) return null
  return h('div', { className: 'sv sv-card sv-dock', lang: language.tag, role: 'status', 'aria-label': 'Scratch Vault' },
    h('header', null, icon('box'), h('code', null, '/scratch'),
      button('square', () => unseen.set(undefined), { 'aria-label': language.words.dismiss }, icon('close'))),
    answerText(latest.answer))
}
