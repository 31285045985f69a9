// Runs a script as if it lay at the workspace's root, because Node resolves imports from a module's own URL.
// Usage: node node-launcher.mjs WORKSPACE SCRIPT [ARG...]

import { readFileSync, realpathSync } from 'node:fs'
import Module from 'node:module'
import { basename, join } from 'node:path'
import { pathToFileURL } from 'node:url'

/** @typedef {{ script: string, real: string, seeming: string }} Places */

/** @type {Places} */
let places

/** @param {Places} data */
export function initialize(data) {
  places = data
}

/** @type {import('node:module').ResolveHookSync} */
export function resolve(specifier, context, next) {
  const isScript = specifier === places.real || specifier === places.seeming
  return isScript ? { url: places.seeming, shortCircuit: true } : next(specifier, context)
}

/** @type {import('node:module').LoadHookSync} */
export function load(url, context, next) {
  if (url !== places.seeming) return next(url, context)
  const source = readFileSync(places.script, 'utf8')
  const commonJs = url.endsWith('.cjs') || (url.endsWith('.js') && !/^\s*(import|export)\s/m.test(source))
  const types = /\.m?ts$/.test(url) ? '-typescript' : ''
  return { format: commonJs ? 'commonjs' : `module${types}`, source, shortCircuit: true }
}

// Before `registerHooks`, Node loads this file a second time, on the thread that runs the hooks.
if (!import.meta.url.endsWith('?hooks')) {
  const [workspace, script] = process.argv.slice(2)
  const seemingPath = join(realpathSync(workspace), basename(script))
  const data = { script, real: pathToFileURL(realpathSync(script)).href, seeming: pathToFileURL(seemingPath).href }
  process.argv.splice(1, 3, seemingPath)
  if (typeof Module.registerHooks === 'function') {
    initialize(data)
    Module.registerHooks({ resolve, load })
  } else {
    Module.register(`${import.meta.url}?hooks`, { data })
  }
  if (script.endsWith('.mjs')) Module.runMain(script)
  else await import(data.seeming)
}
