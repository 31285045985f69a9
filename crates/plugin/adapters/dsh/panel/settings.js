// The settings section. As in DSH's own, a change is saved at once.

import { Toast, failed, loading, select } from './controls.js'
import { ask } from './engine.js'
import { h, useEffect, useId, useRef, useState } from './react.js'

/** @import { ChangeEvent, KeyboardEvent, ReactNode } from 'react' */
/** @import { Outcome } from './controls.js' */
/** @import { Failure, Settings as Saved } from './engine.js' */
/** @import { Language } from './language.js' */
/** @typedef {{ id: string, 'aria-describedby': string }} Labelled */

const MAX_RETAIN_DAYS = 3650

/** @param {{ label: string, hint?: string, control: (labelled: Labelled) => ReactNode }} props */
function Row({ label, hint, control }) {
  const id = useId()
  return h('div', { className: 'sv-setting' },
    h('div', null, h('label', { htmlFor: id }, label), h('p', { id: `${id}hint` }, hint)),
    control({ id, 'aria-describedby': `${id}hint` }))
}

/** @type {(value: string, choices: Record<string, string>, choose: (value: string) => void) => (labelled: Labelled) => ReactNode} */
const choice = (value, choices, choose) => labelled => select(value, Object.entries(choices), choose, labelled)

/** @type {(isOn: boolean, set: (isOn: boolean) => void) => (labelled: Labelled) => ReactNode} */
const toggle = (isOn, set) => labelled =>
  h('button', { ...labelled, type: 'button', className: 'sv-switch', role: 'switch', 'aria-checked': isOn, onClick: () => set(!isOn) })

/**
 * A number is saved once the person has finished with it, however they leave the field.
 * @param {{ value: number, max: number, unit: string, set: (value: number) => void, labelled: Labelled }} props
 */
function Amount({ value, max, unit, set, labelled }) {
  const [draft, setDraft] = useState(/** @type {string | undefined} */ (undefined))
  const finish = () => {
    setDraft(undefined)
    if (draft && Number(draft) !== value) set(Number(draft))
  }
  // A field that is taken off the page gets no blur.
  const latest = useRef(finish)
  latest.current = finish
  useEffect(() => {
    const leave = () => latest.current()
    addEventListener('pagehide', leave)
    return () => {
      removeEventListener('pagehide', leave)
      leave()
    }
  }, [])
  const onKeyDown = (/** @type {KeyboardEvent<HTMLInputElement>} */ event) => {
    // Escape would close the dialog before the refusal could be read.
    const isRefused = event.key === 'Escape' && !event.currentTarget.validity.valid
    if (isRefused) event.stopPropagation()
    if (isRefused || event.key === 'Enter') finish()
  }
  const onChange = (/** @type {ChangeEvent<HTMLInputElement>} */ event) => setDraft(event.target.value)
  return h('span', { className: 'sv-amount' },
    h('input', { ...labelled, type: 'number', min: 0, max, step: 'any', value: draft ?? value, onChange, onBlur: finish, onKeyDown }), unit)
}

/** Requests go one at a time, so that the last answer is the file's last state. It outlives the dialog. */
let lastRequest = Promise.resolve()

/**
 * The settings as the file has them, with the changes that are on their way laid over them.
 * @param {Language} language
 */
function useSettings({ words }) {
  const [{ saved, failure }, setState] = useState(/** @type {{ saved?: Saved, failure?: Failure }} */ ({}))
  const [pending, setPending] = useState(/** @type {Record<string, unknown>[]} */ ([]))
  const [outcome, setOutcome] = useState(/** @type {Outcome | undefined} */ (undefined))
  const read = () => ask('settings').then(saved => setState({ saved }), failure => setState({ failure }))
  const reload = () => void (lastRequest = lastRequest.then(read))
  useEffect(() => {
    reload()
    // The person may have edited the file meanwhile.
    addEventListener('focus', reload)
    return () => removeEventListener('focus', reload)
  }, [])
  const save = (/** @type {Record<string, unknown>} */ changes) => {
    setPending(pending => [...pending, changes])
    setOutcome(undefined)
    lastRequest = lastRequest.then(async () => {
      try {
        setState({ saved: await ask('saveSettings', undefined, { values: changes }) })
        setOutcome(refusal => refusal ?? { text: words.settings.saved, isRefusal: false })
      } catch (error) {
        setOutcome({ text: words.refused(/** @type {Failure} */ (error).message), isRefusal: true })
      }
      setPending(pending => pending.slice(1))
    })
  }
  const values = Object.assign({}, saved?.values, ...pending)
  return { saved, values, failure, outcome, reload, save, dismiss: () => setOutcome(undefined) }
}

/** @param {{ language: Language }} props */
export function Settings({ language }) {
  const words = language.words.settings
  const { saved, values, failure, outcome, reload, save, dismiss } = useSettings(language)
  /** @type {(...children: ReactNode[]) => ReactNode} */
  const page = (...children) => h('div', { className: 'sv sv-settings', lang: language.tag }, ...children, h(Toast, { outcome, dismiss, language }))
  if (!saved) return page(failure ? failed(language, failure, reload) : loading(language))

  const mode = values.interceptWrites ? values.interceptMode : 'off'
  const setMode = (/** @type {string} */ mode) => save(mode === 'off' ? { interceptWrites: false } : { interceptWrites: true, interceptMode: mode })
  const kindRow = (/** @type {Saved['kinds'][0]} */ { id, default: usual }) => {
    const [label, hint] = words.kinds[id] ?? [id]
    const key = `kinds.${id}`
    const control = choice(values[key] ?? values.kinds[id] ?? usual, words.outcomes, outcome => save({ [key]: outcome }))
    return h(Row, { key: id, label, hint, control })
  }
  const days = (/** @type {Labelled} */ labelled) =>
    h(Amount, { value: values.retainDays, max: MAX_RETAIN_DAYS, unit: words.days, set: retainDays => save({ retainDays }), labelled })
  const warnings = [!values.enabled && words.disabled, saved.readOnly && words.readOnly, ...saved.warnings].filter(Boolean)

  return page(
    warnings.length > 0 && h('p', { className: 'sv-notice', role: 'alert' }, warnings.join('\n')),
    h('fieldset', { disabled: saved.readOnly },
      h(Row, { label: words.mode, hint: words.modeHints[mode], control: choice(mode, words.modes, setMode) }),
      h('h3', null, words.kindsTitle),
      h('p', null, words.kindsHint),
      saved.kinds.map(kindRow),
      h('h3', null, words.retention),
      h(Row, { label: words.autoPurge, hint: words.autoPurgeHint, control: toggle(values.autoPurge, autoPurge => save({ autoPurge })) }),
      h(Row, { label: words.retainDays, hint: words.retainDaysHint, control: days }),
      h(Row, { label: words.notice, hint: words.noticeHint, control: toggle(values.expiryNotice, expiryNotice => save({ expiryNotice })) })),
    h('p', { className: 'sv-where' }, words.where(saved.path)))
}
