// OpenCode's tool calls in the engine's form.

import * as paths from 'node:path'
import { possiblePaths } from '../in-place/conversations.js'

export const OUR_TOOLS = 'scratch-vault_'
const SHELL = process.platform === 'win32' && !/bash/i.test(process.env.SHELL ?? '') ? 'pwsh' : 'bash'

/**
 * @param {string} tool
 * @param {Record<string, any>} args
 * @param {string} directory
 */
export function engineCall(tool, args, directory) {
  const absolute = (/** @type {string} */ path) => paths.resolve(directory, path)
  const file = (/** @type {string} */ kind, /** @type {unknown} */ path) => (typeof path === 'string' ? { kind, path: absolute(path) } : undefined)
  switch (tool) {
    case 'write':
      return { ...file('write', args.filePath), content: args.content }
    case 'edit':
      // Replacing nothing creates the file.
      return args.oldString === '' ? { ...file('write', args.filePath), content: args.newString } : file('edit', args.filePath)
    case 'read':
      return file('read', args.filePath)
    case 'grep':
      return file('read', args.path)
    case 'bash':
      return { kind: 'shell', shell: SHELL, command: args.command, description: args.description, cwd: absolute(args.workdir ?? '') }
    case 'apply_patch':
      return { kind: 'patch', text: args.patchText }
  }
  // A server's tools are `<server>_<tool>`.
  if (tool.includes('_') && !tool.startsWith(OUR_TOOLS)) return { kind: 'other', paths: possiblePaths(args).map(absolute) }
}
