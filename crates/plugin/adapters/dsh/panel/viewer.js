// A file's text or picture, and the changes between its revisions.

import { loading, segments, select } from './controls.js'
import { useAnswer } from './engine.js'
import { visible } from './language.js'
import { h, useEffect, useRef, useState } from './react.js'

/** @import { ReactNode } from 'react' */
/** @import { Contents, Failure, File } from './engine.js' */
/** @import { Language } from './language.js' */
/** @typedef {{ name: string, path: string, sessionId: string, language: Language }} Subject */
/** @typedef {{ id: string, number: number }} Chosen */

const MAX_DIFF_LINES = 3000
/** The two lines that name the files. */
const DIFF_HEADER_LINES = 2

/** @param {string} text */
const remark = text => h('p', { className: 'sv-remark' }, text)

/** @type {(path: string, content: ReactNode) => ReactNode} */
const code = (path, content) => h('pre', { tabIndex: 0, role: 'region', 'aria-label': path }, content)

/** @type {(language: Language, failure: Failure | undefined) => ReactNode} */
const unanswered = (language, failure) => (failure ? remark(failure.message) : loading(language))

/**
 * @param {Contents} contents
 * @param {Subject} subject
 */
function shown({ text, truncated, image }, { path, language: { words } }) {
  if (image) return h('img', { src: `data:${image.mediaType};base64,${image.base64}`, alt: path })
  if (!text) return remark(text === undefined ? words.notText : words.emptyFile)
  return h('div', null, code(path, text), truncated && remark(words.truncated))
}

/** @param {Subject} subject */
function Revision(subject) {
  const { answer, failure } = useAnswer('readFile', subject.sessionId, { name: subject.name }, 0)
  return answer ? shown(answer, subject) : unanswered(subject.language, failure)
}

/** @param {Subject & { against: string | undefined }} props */
function Diff({ name, against, path, sessionId, language }) {
  /** @type {{ answer?: { same: boolean, diff: string | null }, failure?: Failure }} */
  const { answer, failure } = useAnswer('diff', sessionId, { name, against }, 0)
  if (!answer) return unanswered(language, failure)
  if (answer.same || !answer.diff) return remark(answer.same ? language.words.unchanged : language.words.notText)
  const lines = answer.diff.split('\n').slice(DIFF_HEADER_LINES, -1)
  const line = (/** @type {string} */ text, /** @type {number} */ key) => h({ '+': 'ins', '-': 'del', '@': 'small' }[text[0]] ?? 'span', { key }, text)
  return h('div', null, code(path, lines.slice(0, MAX_DIFF_LINES).map(line)), lines.length > MAX_DIFF_LINES && remark(language.words.truncated))
}

/**
 * Scrolls a row that has just been opened out from behind the message box, as its content arrives.
 * @param {import('react').RefObject<HTMLElement | null>} viewer
 * @param {boolean} isLoaded
 */
function useReveal(viewer, isLoaded) {
  useEffect(() => {
    const reveal = () => viewer.current?.parentElement?.scrollIntoView({ block: 'nearest' })
    reveal()
    viewer.current?.querySelector('img')?.addEventListener('load', reveal)
  }, [isLoaded])
}

/**
 * `chosen` is the revision on show, unless that is the newest.
 * @param {{ file: File, chosen: Chosen | undefined, choose: (chosen: Chosen | undefined) => void, sessionId: string, language: Language }} props
 */
export function Viewer({ file, chosen, choose, sessionId, language }) {
  const { words } = language
  /** @type {{ answer?: Contents, failure?: Failure }} */
  const { answer, failure } = useAnswer('readFile', sessionId, { name: file.name }, `${file.modified} ${file.bytes}`)
  const [view, setView] = useState(/** @type {'content' | 'changes'} */ ('content'))
  const [base, setBase] = useState('')
  const viewer = useRef(/** @type {HTMLDivElement | null} */ (null))
  useReveal(viewer, Boolean(answer))

  const revisions = answer?.revisions ?? []
  const at = Math.max(0, revisions.findIndex(({ id }) => id === chosen?.id))
  const subject = { name: revisions[at]?.id ?? file.name, path: visible(file.path), sessionId, language }
  /** @type {[string, string][]} */
  const options = revisions.map(({ id, time }, i) => [id, words.revision(revisions.length - i) + (time ? ` · ${language.time(time)}` : '')])
  const others = options.filter((_, i) => i !== at)
  const against = (others.find(([id]) => id === base) ?? options[at + 1] ?? others.at(-1))?.[0]

  function body() {
    if (!answer) return unanswered(language, failure)
    if (view === 'changes') return h(Diff, { key: `${subject.name} ${against}`, ...subject, against })
    return at === 0 ? shown(answer, subject) : h(Revision, { key: subject.name, ...subject })
  }
  const chooseId = (/** @type {string} */ id) => {
    const newer = revisions.findIndex(revision => revision.id === id)
    choose(newer > 0 ? { id, number: revisions.length - newer } : undefined)
  }
  return h('div', { className: 'sv-viewer', ref: viewer },
    revisions.length > 1 && h('div', { className: 'sv-viewer-bar' },
      segments(view, setView, [['content', words.content], ['changes', words.changes]]),
      view === 'changes' && select(against ?? '', others, setBase, { 'aria-label': words.compareWith }),
      view === 'changes' && h('span', { 'aria-hidden': true }, '→'),
      select(subject.name, options, chooseId, { 'aria-label': words.chooseRevision })),
    body(),
    file.command && !file.inline && h('p', { className: 'sv-remark sv-command' }, words.lastRun, h('code', null, file.command)))
}
