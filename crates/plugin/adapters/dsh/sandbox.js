// Lets a session's sandbox reach its own scratch folder, and nothing more.
//
// In `workspace-write` DSH declares the temporary folder writable, but bubblewrap gives each command an empty one.
// DSH has no extension point for this, so the services' own methods are wrapped.

import { sep } from 'node:path'
import { withService } from './host.js'

/** @import { Context } from './host.js' */
/** @import { Sessions } from './sessions.js' */
/** @typedef {{ mode: string, sessionId?: string, workspaceRoot?: string }} Policy */

/**
 * Replaces a method of a service for as long as `ctx` lives. Returns whether it could.
 * @param {Context} ctx
 * @param {any} service
 * @param {string} name
 * @param {(call: (...args: any[]) => any, ...args: any[]) => any} wrapper
 */
function wrap(ctx, service, name, wrapper) {
  const real = service[Symbol.for('cordis.original')] ?? service
  const original = real[name]
  let isLive = true
  /** @type {(this: unknown, ...args: any[]) => any} */
  const wrapped = function (...args) {
    return isLive ? wrapper(original.bind(this), ...args) : original.apply(this, args)
  }
  if (typeof original !== 'function' || !Reflect.set(real, name, wrapped)) return false
  ctx.effect(() => () => {
    isLive = false
    if (real[name] === wrapped) real[name] = original
  })
  return true
}

/**
 * @param {{ argv: string[] }} confined `[runner, ...profile, '--', ...command]`
 * @param {string[]} command
 * @param {{ path: string, real: string }} scratch
 */
function withScratch(confined, command, scratch) {
  const end = confined.argv.length - command.length - 1
  const profile = confined.argv.slice(0, end)
  if (confined.argv[end] !== '--') return confined
  // The profile tells the runner, whose program may go by any name.
  const grant = profile.includes('--ro-bind') ? ['--bind-try', scratch.real, scratch.real] : profile.includes('--rw') ? ['--rw', scratch.real] : []
  if (grant[0] === '--bind-try' && scratch.path !== scratch.real && scratch.path.startsWith('/tmp/')) {
    grant.push('--bind-try', scratch.real, scratch.path)
  }
  return { ...confined, argv: [...profile, ...grant, ...confined.argv.slice(end)] }
}

/**
 * @param {Context} ctx
 * @param {Sessions} sessions
 */
export function openScratchFolder(ctx, sessions) {
  /** @param {Policy | undefined} policy */
  const scratchOf = policy => {
    try {
      return policy?.mode === 'workspace-write' ? sessions.verifiedScratch(policy.sessionId) : undefined
    } catch {
      return undefined
    }
  }

  withService(ctx, 'sandbox', (sandbox, inner) => {
    const isWrapped = wrap(inner, sandbox, 'confine', (confine, command, policy, ...rest) => {
      const scratch = scratchOf(policy)
      const confined = confine(command, policy, ...rest)
      if (!scratch) return confined
      // Newer hosts return a promise.
      return confined instanceof Promise ? confined.then(done => withScratch(done, command, scratch)) : withScratch(confined, command, scratch)
    })
    // Windows' sandbox lets a command read the temporary folder, but not write to it.
    sessions.reach.shell = process.platform === 'linux' ? isWrapped : process.platform !== 'win32'
  })

  // The file tools may write to the temporary folder anyway. This is for a `scratchRoot` elsewhere.
  withService(ctx, 'fs', (fs, inner) => {
    for (const method of ['writeText', 'editText']) {
      wrap(inner, fs, method, (change, target, content, expected, signal, policy, ...rest) => {
        const scratch = scratchOf(policy)
        const isInside = scratch && String(target?.targetKey).startsWith(scratch.real + sep)
        return change(target, content, expected, signal, isInside ? { ...policy, workspaceRoot: scratch.real } : policy, ...rest)
      })
    }
  })
}
