// The panel's language, and its way with sizes and times.

import en from './words-en.js'
import hans from './words-zh-hans.js'
import hant from './words-zh-hant.js'

/** @import { File } from './engine.js' */
/** @typedef {ReturnType<typeof language>} Language */

const DAY_MS = 86_400_000
const SIZE_UNITS = ['B', 'KiB', 'MiB', 'GiB']

/**
 * @param {string} tag
 * @param {typeof en} words
 */
function language(tag, words) {
  const numbers = new Intl.NumberFormat(tag, { maximumFractionDigits: 1 })
  const times = new Intl.DateTimeFormat(tag, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' })
  return {
    tag,
    words,
    number: numbers.format,
    time: times.format,
    size(/** @type {number} */ bytes) {
      const power = Math.min(Math.floor(Math.log2(bytes || 1) / 10), SIZE_UNITS.length - 1)
      return `${numbers.format(bytes / 1024 ** power)} ${SIZE_UNITS[power]}`
    },
    expiry: (/** @type {number} */ time) => words.expires(Math.max(0, Math.round((time - Date.now()) / DAY_MS))),
    /** Why it is litter and, if it was only pointed out, why that is all. The engine's own reasons are English. */
    reason(/** @type {File} */ { state, rule, reason, doubt }) {
      const ground = words.reasons ? words.reasons[rule ?? ''] : reason
      // One that is not known here is better in English than made up.
      if (!ground || state !== 'named') return ground ?? reason ?? ''
      const why = words.doubts[doubt ?? 'none']
      return why ? words.doubted(ground, why) : (reason ?? '')
    },
  }
}

const ENGLISH = language('en', en)
const SIMPLIFIED = language('zh-Hans', hans)
const TRADITIONAL = language('zh-Hant', hant)

/**
 * DSH has one Chinese, `zh`, unless a language pack adds more. The browser then tells which written form is wanted.
 * @param {string} active DSH's language
 * @param {readonly string[]} preferred the browser's
 */
export function languageFor(active, preferred) {
  const isChinese = (/** @type {string} */ tag) => /^zh(-|$)/i.test(tag)
  if (!isChinese(active)) return ENGLISH
  const tag = active === 'zh' ? (preferred.find(isChinese) ?? active) : active
  return new Intl.Locale(tag).maximize().script === 'Hant' ? TRADITIONAL : SIMPLIFIED
}

/**
 * Spells out the characters by which a file's name could pass for another.
 * @param {string} text
 */
export function visible(text) {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, character => `\\u{${character.charCodeAt(0).toString(16)}}`)
}
