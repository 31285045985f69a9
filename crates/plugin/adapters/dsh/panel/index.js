// A tab beside the chat, a card in it, and a section in DSH's settings.

import { Card, Dock, noteAnswer } from './card.js'
import { languageFor } from './language.js'
import { h, useSyncExternalStore } from './react.js'
import { Settings } from './settings.js'
import { Tab } from './tab.js'

/**
 * @typedef {object} PageContext
 * @property {(setUp: () => () => void) => void} effect
 * @property {(event: string, listener: (...args: any[]) => void) => void} on
 * @property {{ inject: (name: string, register: () => unknown) => void, register: (options: object, view: Function) => unknown }} slots
 * @property {{ getSnapshot: () => { active: string }, subscribe: (listener: () => void) => () => void }} locale
 *
 * @typedef {(select: (list: { byId: import('./turn.js').Sessions }) => any) => any} UseSessions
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
  /** @type {(name: string, options: object, view: Function) => void} */
  const place = (name, options, view) => slots.inject(name, () => slots.register({ name, ...options }, view))
  const listed = { id: 'scratch-vault', order: 50 }
  place('conversation.view', { ...listed, label: () => language().words.tab },
    (/** @type {{ sessionId: string, useSessions: UseSessions }} */ { sessionId, useSessions }) =>
      h(Tab, { key: sessionId, sessionId, sessions: useSessions(list => list.byId), language: useLanguage() }))
  place('conversation.chat.commandview', { key: 'scratch' },
    (/** @type {{ sessionId: string, node: import('./card.js').Command }} */ { sessionId, node }) =>
      h(Card, { sessionId, command: node, language: useLanguage() }))
  place('conversation.input.dock', listed, (/** @type {{ sessionId: string }} */ { sessionId }) => h(Dock, { sessionId, language: useLanguage() }))
  place('settings.section', { ...listed, label: () => 'Scratch Vault' }, () => h(Settings, { language: useLanguage() }))
  ctx.on('command/executed', (sessionId, name, result) => void (name === 'scratch' && noteAnswer(sessionId, result)))
}
