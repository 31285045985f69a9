// A file's text or picture, and the changes between its revisions.

import { loading, segments } from './controls.js'
import { useAnswer } from './engine.js'
import { visible } from './language.js'
import { h, useState } from './react.js'

/** @import { ChangeEvent, ReactNode } from 'react' */
/** @import { Contents, Failure, File } from './engine.js' */
/** @import { Language } from './language.js' */
/** @typedef {{ name: string, path: string, sessionId: string, language: Language }} Subject */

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

/** @param {Subject} subject */
function Diff({ name, path, sessionId, language }) {
  /** @type {{ answer?: { same: boolean, diff: string | null }, failure?: Failure }} */
  const { answer, failure } = useAnswer('diff', sessionId, { name }, 0)
  if (!answer) return unanswered(language, failure)
  if (answer.same || !answer.diff) return remark(answer.same ? language.words.unchanged : language.words.notText)
  const lines = answer.diff.split('\n').slice(DIFF_HEADER_LINES, -1)
  const line = (/** @type {string} */ text, /** @type {number} */ key) => h({ '+': 'ins', '-': 'del', '@': 'small' }[text[0]] ?? 'span', { key }, text)
  return h('div', null, code(path, lines.slice(0, MAX_DIFF_LINES).map(line)), lines.length > MAX_DIFF_LINES && remark(language.words.truncated))
}

/** @param {{ file: File, sessionId: string, language: Language }} props */
export function Viewer({ file, sessionId, language }) {
  const { words } = language
  /** @type {{ answer?: Contents, failure?: Failure }} */
  const { answer, failure } = useAnswer('readFile', sessionId, { name: file.name }, 0)
  const [view, setView] = useState(/** @type {'content' | 'changes'} */ ('content'))
  const [at, setAt] = useState(0)
  const revisions = answer?.revisions ?? []
  const subject = { name: revisions[at]?.id ?? file.name, path: visible(file.path), sessionId, language }

  function body() {
    if (!answer) return unanswered(language, failure)
    if (view === 'changes') return h(Diff, { key: at, ...subject })
    return at === 0 ? shown(answer, subject) : h(Revision, { key: at, ...subject })
  }
  const onChoose = (/** @type {ChangeEvent<HTMLSelectElement>} */ event) => setAt(event.target.selectedIndex)
  return h('div', { className: 'sv-viewer' },
    revisions.length > 1 && h('div', { className: 'sv-viewer-bar' },
      segments(view, setView, [['content', words.content], ['changes', words.changes]]),
      h('span', { className: 'sv-select' }, h('select', { value: at, onChange: onChoose, 'aria-label': words.chooseRevision },
        revisions.map(({ id, time }, i) =>
          h('option', { key: id, value: i }, words.revision(revisions.length - i), time ? ` · ${language.time(time)}` : ''))))),
    body())
}
