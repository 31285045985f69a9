// The settings section. As in DSH's own, a change is saved at once.

import { Toast, failed, loading } from './controls.js'
import { ask, useAnswer } from './engine.js'
import { h, useId, useRef, useState } from './react.js'

/** @import { ChangeEvent, FocusEvent, KeyboardEvent, ReactNode } from 'react' */
/** @import { Outcome } from './controls.js' */
/** @import { Failure, Settings as Saved } from './engine.js' */
/** @import { Language } from './language.js' */
/** @typedef {{ id: string, 'aria-describedby': string }} Labelled */

/** @param {{ label: string, hint?: string, control: (labelled: Labelled) => ReactNode }} props */
function Row({ label, hint, control }) {
  const id = useId()
  return h('div', { className: 'sv-setting' },
    h('div', null, h('label', { htmlFor: id }, label), h('p', { id: `${id}hint` }, hint)),
    control({ id, 'aria-describedby': `${id}hint` }))
}

/** @type {(value: string, choices: Record<string, string>, choose: (value: string) => void) => (labelled: Labelled) => ReactNode} */
const select = (value, choices, choose) => labelled =>
  h('span', { className: 'sv-select' },
    h('select', { ...labelled, value, onChange: (/** @type {ChangeEvent<HTMLSelectElement>} */ event) => choose(event.target.value) },
      Object.entries(choices).map(([value, label]) => h('option', { key: value, value }, label))))

/** @type {(isOn: boolean, set: (isOn: boolean) => void) => (labelled: Labelled) => ReactNode} */
const toggle = (isOn, set) => labelled =>
  h('button', { ...labelled, type: 'button', className: 'sv-switch', role: 'switch', 'aria-checked': isOn, onClick: () => set(!isOn) })

/** @type {(value: number, unit: string, set: (value: number) => void) => (labelled: Labelled) => ReactNode} */
const amount = (value, unit, set) => labelled => {
  const finish = (/** @type {HTMLInputElement} */ input) => {
    if (input.value === '') input.value = `${value}`
    if (input.valueAsNumber !== value) set(input.valueAsNumber)
  }
  const onBlur = (/** @type {FocusEvent<HTMLInputElement>} */ event) => finish(event.currentTarget)
  const onKeyDown = (/** @type {KeyboardEvent<HTMLInputElement>} */ event) => event.key === 'Enter' && finish(event.currentTarget)
  return h('span', { className: 'sv-amount' }, h('input', { ...labelled, type: 'number', step: 'any', defaultValue: value, onBlur, onKeyDown }), unit)
}

/** @param {{ language: Language }} props */
export function Settings({ language }) {
  const { settings: words, refused } = language.words
  const [version, setVersion] = useState(0)
  /** @type {{ answer?: Saved, failure?: Failure }} */
  const { answer, failure } = useAnswer('settings', undefined, {}, version)
  const [unsaved, setUnsaved] = useState(/** @type {Record<string, unknown>} */ ({}))
  const [outcome, setOutcome] = useState(/** @type {Outcome | undefined} */ (undefined))
  const saving = useRef(Promise.resolve())
  const reload = () => setVersion(version => version + 1)
  /** @type {(...children: ReactNode[]) => ReactNode} */
  const page = (...children) => h('div', { className: 'sv sv-settings', lang: language.tag }, ...children)
  if (!answer) return page(failure ? failed(language, failure, reload) : loading(language))

  // The controls show a change before it is saved, so that a quick second one builds on it.
  const values = { ...answer.values, ...unsaved }
  const save = (/** @type {Record<string, unknown>} */ changes) => {
    setUnsaved({ ...unsaved, ...changes })
    setOutcome(undefined)
    saving.current = saving.current.then(() => ask('saveSettings', undefined, { values: changes })).then(
      () => setOutcome({ text: words.saved, isRefusal: false }),
      (/** @type {Failure} */ error) => {
        setUnsaved({})
        setOutcome({ text: refused(error.message), isRefusal: true })
      },
    ).then(reload)
  }
  const mode = values.interceptWrites ? values.interceptMode : 'off'
  const setMode = (/** @type {string} */ mode) => save(mode === 'off' ? { interceptWrites: false } : { interceptWrites: true, interceptMode: mode })
  const kindRow = (/** @type {Saved['kinds'][0]} */ { id, default: usual }) => {
    const [label, hint] = words.kinds[id] ?? [id]
    const control = select(values.kinds[id] ?? usual, words.outcomes, outcome => save({ kinds: { ...values.kinds, [id]: outcome } }))
    return h(Row, { key: id, label, hint, control })
  }
  const warnings = [!values.enabled && words.disabled, answer.readOnly && words.readOnly, ...answer.warnings].filter(Boolean)

  return page(
    warnings.length > 0 && h('p', { className: 'sv-notice', role: 'alert' }, warnings.join('\n')),
    h('fieldset', { disabled: answer.readOnly },
      h(Row, { label: words.mode, hint: words.modeHints[mode], control: select(mode, words.modes, setMode) }),
      h('h3', null, words.kindsTitle),
      h('p', null, words.kindsHint),
      answer.kinds.map(kindRow),
      h('h3', null, words.retention),
      h(Row, { label: words.autoPurge, hint: words.autoPurgeHint, control: toggle(values.autoPurge, autoPurge => save({ autoPurge })) }),
      h(Row, { label: words.retainDays, hint: words.retainDaysHint, control: amount(values.retainDays, words.days, retainDays => save({ retainDays })) }),
      h(Row, { label: words.notice, hint: words.noticeHint, control: toggle(values.expiryNotice, expiryNotice => save({ expiryNotice })) })),
    h('p', { className: 'sv-where' }, words.where(answer.path)),
    h(Toast, { outcome, dismiss: () => setOutcome(undefined), language }))
}
