// Puts DSH's tool calls into the engine's form.

import { resolve } from 'node:path'
import { folderOf } from './host.js'

/** @import { Agent, Context, Execution } from './host.js' */
/** @import { Shells } from './shells.js' */
/** @typedef {{ kind: string, path?: string, command?: string } & Record<string, unknown>} Call */
/**
 * @typedef {object} Translation
 * @property {Call} call
 * @property {string} [key] the argument that a decision replaces
 * @property {string} [folder] where the call's shell was opened, if not where the agent is now
 */

/** Longer text is cut: no vault takes it, and the engine only needs to see that it is too long. */
const MAX_CONTENT_LENGTH = 64 * 2 ** 20
const MAX_PATH_LENGTH = 4096
const MAX_ARGUMENTS = 256
/** The engine expands this itself. */
const SCRATCH_VARIABLE = /^\$(env:|\{)?DSH_SCRATCH/i

/** @type {Record<string, string>} */
const EDITOR_COMMANDS = { view: 'read', create: 'write', str_replace: 'edit', insert: 'edit' }

/**
 * A path as the engine reads it: DSH starts from the agent's folder, and the engine from the workspace.
 * @param {Context} ctx
 * @param {Agent} agent
 * @param {string} path
 */
export function locate(ctx, agent, path) {
  const folder = folderOf(ctx, agent)
  return folder && !SCRATCH_VARIABLE.test(path) ? resolve(folder, path) : path
}

/**
 * The strings among a tool's arguments, the least nested first.
 * @param {unknown} args
 */
function stringsIn(args) {
  const values = [args]
  for (const value of values) {
    if (typeof value === 'object' && value) values.push(...Object.values(value).slice(0, MAX_ARGUMENTS - values.length))
  }
  return values.filter(value => typeof value === 'string')
}

/** @param {unknown} args */
const possiblePaths = args => stringsIn(args).filter(text => text && text.length <= MAX_PATH_LENGTH && !text.includes('\n'))

/**
 * @param {Context} ctx
 * @param {Shells} shells
 * @param {Agent} agent
 * @param {Execution} exec
 * @returns {Translation | undefined}
 */
export function translate(ctx, shells, agent, { name, arguments: args }) {
  /** @type {(kind: string | undefined, key: string, content?: unknown) => Translation | undefined} */
  const file = (kind, key, content = '') => {
    if (!kind || typeof args?.[key] !== 'string' || typeof content !== 'string') return undefined
    const path = locate(ctx, agent, args[key])
    return { key, call: { kind, path, ...(kind === 'write' && { content: content.slice(0, MAX_CONTENT_LENGTH) }) } }
  }
  const description = typeof args?.description === 'string' ? args.description : undefined
  /** @type {(key: string, rest: object, folder?: string) => Translation | undefined} */
  const shell = (key, rest, folder) =>
    typeof args?.[key] === 'string' ? { key, folder, call: { kind: 'shell', command: args[key], description, ...rest } } : undefined
  // A folder that holds only redirected scripts is not on disk. The engine lends it to a shell that stands in it.
  /** @type {(key: string) => Translation | undefined} */
  const entering = key => {
    if (typeof args?.[key] !== 'string') return undefined
    const command = `cd -- '${args[key].replaceAll("'", "'\\''")}'`
    return { call: { kind: 'shell', command, cwd: locate(ctx, agent, '.'), persistent: `${name} ${agent.session.id}` } }
  }

  switch (name) {
    case 'write':
      return file('write', 'file_path', args?.content)
    case 'edit':
      return file('edit', 'file_path')
    case 'read':
    case 'read_image':
    case 'lsp':
      return file('read', 'file_path')
    case 'grep':
    case 'glob':
      return file('read', 'path')
    case 'str_replace_editor':
      return file(EDITOR_COMMANDS[args?.command], 'path', args?.file_text ?? '')
    case 'apply_patch': {
      // No DSH that we can run has this tool, so its parameters are found by what they hold.
      const text = stringsIn(args).find(text => text.includes('*** Begin Patch'))
      if (text) return { call: { kind: 'patch', text: text.slice(0, MAX_CONTENT_LENGTH) } }
      return { call: { kind: 'other', paths: possiblePaths(args).map(path => locate(ctx, agent, path)) } }
    }
    case 'working_directory':
      return entering('cd')
    case 'subagent':
    case 'subagent_fork':
    case 'terminal_open':
      return entering('cwd')
    case 'terminal_send': {
      const terminal = `${args?.sessionId}`
      const language = process.platform === 'win32' ? 'pwsh' : 'bash'
      return shell('text', { shell: language, background: true, persistent: terminal }, shells.openedAt(terminal))
    }
    case 'bash':
    case 'pwsh': {
      // The persistent shells have the same names, but no `workdir`.
      const isFresh = ctx.get('tools').get(name, agent)?.parameters?.properties?.workdir
      if (!isFresh) return shell('command', { shell: name, persistent: shells.persistentName(agent, name) })
      return shell('command', {
        shell: name,
        cwd: typeof args?.workdir === 'string' ? locate(ctx, agent, args.workdir) : folderOf(ctx, agent),
        background: args?.run_in_background === true && !shells.followsJobs,
      })
    }
  }
  return name.startsWith('mcp__') ? { call: { kind: 'other', paths: possiblePaths(args) } } : undefined
}
