// A tab beside the chat, and a section in DSH's settings.

import { languageFor } from './language.js'
import { h, useSyncExternalStore } from './react.js'
import { Settings } from './settings.js'
import { Tab } from './tab.js'

/**
 * @typedef {object} PageContext
 * @property {(setUp: () => () => void) => void} effect
 * @property {{ inject: (name: string, register: () => unknown) => void, register: (options: object, view: Function) => unknown }} slots
 * @property {{ getSnapshot: () => { active: string }, subscribe: (listener: () => void) => () => void }} locale
 */

/**
 * @param {PageContext} ctx
 * @param {string} css
 */
export function mount(ctx, css) {
  const { slots, locale } = ctx
  const language = () => languageFor(locale.getSnapshot().active, navigator.languages)
  const subscribe = (/** @type {() => void} */ listener) => locale.subscribe(listener)
  const useLanguage = () => useSyncExternalStore(subscribe, language)

  ctx.effect(() => {
    const style = document.head.appendChild(Object.assign(document.createElement('style'), { textContent: css }))
    return () => style.remove()
  })
  /** @type {(name: string, label: () => string, view: Function) => void} */
  const place = (name, label, view) => slots.inject(name, () => slots.register({ name, id: 'scratch-vault', order: 50, label }, view))
  place('conversation.view', () => language().words.tab, (/** @type {{ sessionId: string }} */ { sessionId }) =>
    h(Tab, { key: sessionId, sessionId, language: useLanguage() }))
  place('settings.section', () => 'Scratch Vault', () => h(Settings, { language: useLanguage() }))
}
