// Controls in DSH's style. It asks plugins not to import its own.

import { useIsSlow } from './engine.js'
import { h, useEffect, useId, useRef } from './react.js'

/** @import { MouseEvent, ReactNode, SyntheticEvent } from 'react' */
/** @import { Failure } from './engine.js' */
/** @import { Language } from './language.js' */
/** @typedef {{ text: string, isRefusal: boolean, offer?: { label: string, accept: () => void } }} Outcome */

const TOAST_MS = 4000
const ICONS = {
  box: 'M2 3h12v3H2zM3 6v6a1.5 1.5 0 0 0 1.5 1.5h7A1.5 1.5 0 0 0 13 12V6M6.5 8.5h3',
  chevron: 'm6 4 4 4-4 4',
  close: 'm4 4 8 8M12 4l-8 8',
  pin: 'M5.5 2h5M6.3 2v4L4 9.5h8L9.7 6V2zM8 9.5V14',
  redo: 'm10.5 3 3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.3 10.3l3.2 3.2',
  trash: 'M2.5 4h11M6 4V2.5h4V4M4 4l.6 9.5h6.8L12 4M6.7 6.5V11M9.3 6.5V11',
  undo: 'M5.5 3 2.5 6l3 3M2.5 6h7.5a3.5 3.5 0 0 1 0 7H7',
  warning: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 5v3.5M8 10.7v.3',
}

/** @param {keyof typeof ICONS} name */
export const icon = name => h('svg', { className: 'sv-icon', viewBox: '0 0 16 16', 'aria-hidden': true }, h('path', { d: ICONS[name] }))

/**
 * A double click counts once: by its second half, another button may lie under the pointer.
 * @param {string} look one or more of `outline`, `square`, `large` and `danger`
 * @param {() => void} press
 * @param {object} props
 * @param {...ReactNode} children
 */
export function button(look, press, props, ...children) {
  const onClick = (/** @type {MouseEvent} */ event) => event.detail < 2 && press()
  return h('button', { type: 'button', className: 'sv-button', 'data-look': look, onClick, ...props }, ...children)
}

/**
 * A choice between a few views.
 * @template {string} T
 * @param {T} chosen
 * @param {(choice: T) => void} choose
 * @param {[T, ...ReactNode[]][]} choices
 */
export const segments = (chosen, choose, choices) =>
  h('div', { className: 'sv-segments' }, choices.map(([choice, ...label]) =>
    h('button', { key: choice, type: 'button', 'aria-pressed': choice === chosen, onClick: () => choose(choice) }, ...label)))

/**
 * @param {string} value
 * @param {[string, string][]} options each value and its label
 * @param {(value: string) => void} choose
 * @param {object} props
 */
export function select(value, options, choose, props) {
  const onChange = (/** @type {import('react').ChangeEvent<HTMLSelectElement>} */ event) => choose(event.target.value)
  return h('span', { className: 'sv-select' },
    h('select', { ...props, value, onChange }, options.map(([value, label]) => h('option', { key: value, value }, label))))
}

/**
 * What stands in place of a list.
 * @param {keyof typeof ICONS} picture
 * @param {string} title
 * @param {string} text
 * @param {ReactNode} [action]
 */
export const placeholder = (picture, title, text, action) =>
  h('div', { className: 'sv-placeholder', role: picture === 'warning' ? 'alert' : undefined },
    icon(picture), h('strong', null, title), text && h('p', null, text), action)

/**
 * @param {Language} language
 * @param {Failure} failure
 * @param {() => void} retry
 */
export const failed = ({ words }, failure, retry) =>
  placeholder('warning', failure.isSilence ? words.engineSilent : words.cannotLoad, failure.message, button('outline', retry, {}, words.retry))

/** @param {Language} language */
export const loading = ({ words }) =>
  h('div', { className: 'sv-loading', role: 'progressbar', 'aria-label': words.loading }, h('i'), h('i'), h('i'))

/**
 * What came of a change. It floats, so that no row moves under the pointer, and only a refusal stays.
 * @param {{ outcome: Outcome | undefined, dismiss: () => void, language: Language }} props
 */
export function Toast({ outcome, dismiss, language }) {
  useEffect(() => {
    if (!outcome || outcome.isRefusal) return
    const timer = setTimeout(dismiss, TOAST_MS)
    return () => clearTimeout(timer)
  }, [outcome])
  const isSlow = useIsSlow()
  const shown = outcome ?? (isSlow ? { text: language.words.slow, isRefusal: false } : undefined)
  return h('div', { className: 'sv-toast', role: 'status' }, shown && h('div', { 'data-refused': shown.isRefusal },
    shown.isRefusal && icon('warning'),
    h('div', null, h('p', null, shown.text), shown.offer && button('outline', shown.offer.accept, {}, shown.offer.label)),
    shown.isRefusal && button('square', dismiss, { 'aria-label': language.words.dismiss }, icon('close'))))
}

/**
 * Asks before something that cannot be undone. Escape cancels, and focus starts on Cancel.
 * @param {{ title: string, text: string, cancel: string, confirm: string, onAnswer: (yes: boolean) => void }} props
 */
export function Confirmation({ title, text, cancel, confirm, onAnswer }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null))
  const id = useId()
  useEffect(() => dialog.current?.showModal(), [])
  const props = {
    ref: dialog,
    className: 'sv-dialog',
    role: 'alertdialog',
    'aria-labelledby': `${id}title`,
    'aria-describedby': `${id}text`,
    onClose: () => onAnswer(dialog.current?.returnValue === 'yes'),
    // Escape would also reach DSH, and could stop a running turn.
    onKeyDown: (/** @type {SyntheticEvent} */ event) => event.stopPropagation(),
  }
  return h('dialog', props,
    h('h2', { id: `${id}title` }, title),
    h('p', { id: `${id}text` }, text),
    h('footer', null,
      button('outline large', () => dialog.current?.close(), {}, cancel),
      button('danger large', () => dialog.current?.close('yes'), {}, confirm)))
}
