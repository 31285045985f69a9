// The pi extension. It passes each event to `scratch-vault serve` and never changes a call.

import * as os from 'node:os'
import * as paths from 'node:path'
import { COMMAND, COMMAND_ABOUT, Conversations, LONG_REQUEST, possiblePaths } from '../in-place/conversations.js'

/** The engine's own description promises the script's output. Other extensions guard only `bash`. */
const SAVES_ONLY = 'Saves a throwaway script that can import the project. Run the returned `command` with your shell tool.'

/**
 * @typedef {object} Context
 * @property {string} cwd
 * @property {boolean} hasUI
 * @property {{ notify: (text: string, level: string) => void }} ui
 * @property {{ getSessionId: () => string }} sessionManager
 * @typedef {object} Pi
 * @property {(name: string, handler: (event: any, context: Context) => unknown) => void} on
 * @property {(tool: object) => void} registerTool
 * @property {(name: string, command: object) => void} registerCommand
 */

/**
 * The engine's form of a call.
 * @param {string} tool
 * @param {Record<string, any>} input
 * @param {string} cwd
 */
function engineCall(tool, input, cwd) {
  // pi's tools drop a leading `@`, and know `~`.
  const absolute = (/** @type {string} */ path) => paths.resolve(cwd, path.replace(/^@/, '').replace(/^~(?=\/|$)/, os.homedir))
  const file = (/** @type {string} */ kind) => (typeof input.path === 'string' ? { kind, path: absolute(input.path) } : undefined)
  switch (tool) {
    case 'write':
      return { ...file('write'), content: input.content }
    case 'edit':
      return file('edit')
    case 'read':
    case 'grep':
      return file('read')
    case 'bash':
    case 'powershell':
      return { kind: 'shell', shell: tool, command: input.command, cwd }
    case 'find':
    case 'ls':
    case 'codemode':
      return undefined
    default:
      return { kind: 'other', paths: possiblePaths(input).map(absolute) }
  }
}

/** @param {{ role: string, stopReason?: string, content: { type: string, text: string }[] } | undefined} message */
function finalText(message) {
  if (message?.role !== 'assistant' || message.stopReason !== 'stop') return undefined
  return message.content.flatMap(part => (part.type === 'text' ? [part.text] : [])).join('\n')
}

/**
 * pi starts this anew for each session.
 * @param {Pi} pi
 */
export default function scratchVault(pi) {
  /** @type {Conversations} */
  let conversations
  let id = ''
  /** @type {string | undefined} */
  let finalMessage
  /** @type {Set<string>} */
  const ourTools = new Set()
  /** @type {Set<string>} */
  const openCalls = new Set()

  /** @param {{ name: string, description: string, parameters: object }} tool */
  function register({ name, description, parameters }) {
    ourTools.add(name)
    pi.registerTool({
      name,
      label: name,
      description: name === 'run_script' ? SAVES_ONLY : description,
      parameters,
      async execute(/** @type {string} */ _callId, /** @type {object} */ args) {
        const result = await conversations.tell(id, 'tool', { name, arguments: args }, LONG_REQUEST)
        return { content: [{ type: 'text', text: JSON.stringify(result, null, 2) }], details: {} }
      },
    })
  }

  /**
   * @param {Context} context
   * @param {string} text
   * @param {string} level
   */
  function show(context, text, level) {
    if (context.hasUI) context.ui.notify(text, level)
    else process.stderr.write(`${text}\n`)
  }

  pi.registerCommand(COMMAND, {
    description: COMMAND_ABOUT,
    async handler(/** @type {string} */ line, /** @type {Context} */ context) {
      const { ok, text } = await conversations.runCommand(id, line)
      show(context, text, ok ? 'info' : 'warning')
    },
  })

  pi.on('session_start', (_event, context) => {
    id = context.sessionManager.getSessionId()
    conversations = new Conversations({
      directory: context.cwd,
      interactive: context.hasUI,
      shownAt: ['start', 'turnEnd'],
      show: (_id, line, method) => show(context, line, method ? 'info' : 'warning'),
    })
    return conversations.guarded(async () => {
      for (const tool of (await conversations.hello()).tools) register(tool)
      // The shell tool hands on this process's environment.
      Object.assign(process.env, (await conversations.start(id)).variables)
    })
  })

  // This comes before a skill or a template is expanded, and also for a message that steers a run.
  pi.on('input', async ({ text, source }) => {
    await conversations.guarded(() => conversations.tell(id, 'prompt', { text: source === 'extension' ? '' : text }))
  })

  pi.on('before_agent_start', async ({ messageType, systemPromptOptions }) => {
    await conversations.guarded(async () => {
      if (messageType === 'custom') await conversations.tell(id, 'prompt', { text: '' })
      const { guidance } = await conversations.start(id)
      if (guidance) systemPromptOptions.sections['scratch-vault'] = guidance
    })
  })

  pi.on('tool_call', async ({ toolName, toolCallId, input }, { cwd }) => {
    const ruling = await conversations.guarded(async () => {
      const call = !ourTools.has(toolName) && engineCall(toolName, input, cwd)
      if (!call) return undefined
      openCalls.add(toolCallId)
      return conversations.tell(id, 'before', { callId: toolCallId, call })
    })
    return ruling?.decision === 'deny' ? { block: true, reason: ruling.reason } : undefined
  })

  pi.on('tool_result', ({ toolCallId, content, structuredContent }) =>
    conversations.guarded(async () => {
      if (!openCalls.delete(toolCallId)) return undefined
      await conversations.tell(id, 'after', { callId: toolCallId })
      const notes = conversations.takeNotes(id).map(text => ({ type: 'text', text }))
      return notes.length ? { content: [...content, ...notes], structuredContent } : undefined
    }),
  )

  // A run can be followed by a retry or a queued message, so only `agent_settled` ends the turn.
  pi.on('agent_end', ({ messages }) => void (finalMessage = finalText(messages.at(-1))))

  pi.on('agent_settled', async () => {
    openCalls.clear()
    await conversations.guarded(() => conversations.endTurn(id, finalMessage))
  })

  pi.on('session_shutdown', () => conversations.guarded(() => conversations.end()))
}
