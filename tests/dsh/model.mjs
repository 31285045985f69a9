// A scripted model, served on loopback.
//
// A scenario is a list of steps, or { steps, subagents: { TEXT: steps }, title }; a later session, such as a subagent's,
// plays the steps whose TEXT is in its prompt. A step is a call, a list of calls for one reply, a function to await
// between two calls, or a text that ends the turn. A call is { tool, args, capture: { name: regex } }, and {{name}},
// {{workspace}} and {{home}} are filled in later arguments.

import { createServer } from 'node:http'

const textOf = ({ content }) =>
  Array.isArray(content) ? content.map(part => part.text ?? '').join('') : content ?? ''

function fill(value, vars) {
  if (typeof value === 'string') {
    return value.replace(/(\\?)\{\{(\w+)\}\}/g, (whole, escaped, name) => {
      if (escaped) return whole.slice(1)
      if (!vars.has(name)) throw new Error(`nothing was captured as {{${name}}}`)
      return vars.get(name)
    })
  }
  if (Array.isArray(value)) return value.map(item => fill(item, vars))
  if (value === null || typeof value !== 'object') return value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, fill(item, vars)]))
}

/** The model's side of every conversation in one run. */
export class ScriptedModel {
  sessions = new Map()
  #callCount = 0

  constructor(scenario, vars) {
    const { steps, subagents = {}, title = 'A session' } = Array.isArray(scenario) ? { steps: scenario } : scenario
    if (!Array.isArray(steps)) throw new Error('the scenario has no list of steps')
    Object.assign(this, { steps, subagents, title, vars })
  }

  /** The tool calls that answer this request, or the text that finishes the turn. */
  async answer(sessionId, request) {
    if (!request.tools?.length) return this.title // a side request, such as the session title
    const session = this.sessions.get(sessionId) ?? this.#open(sessionId, request)
    this.#collect(session, request.messages)
    while (typeof session.steps[session.played] === 'function') await session.steps[session.played++](this.vars)
    if (session.played === session.steps.length) return 'done'
    if (typeof session.steps[session.played] === 'string') return session.steps[session.played++]
    const calls = [session.steps[session.played]].flat().map(({ tool, args = {}, capture = {} }) => ({
      id: `call_${++this.#callCount}`, step: session.played, tool, args: fill(args, this.vars), capture, result: null,
    }))
    session.played++
    session.calls.push(...calls)
    return calls
  }

  #open(sessionId, { messages, tools }) {
    const prompt = messages.filter(message => message.role === 'user').map(textOf).join('\n')
    const steps = this.sessions.size === 0
      ? this.steps
      : Object.entries(this.subagents).find(([text]) => prompt.includes(text))?.[1] ?? []
    const session = {
      sessionId, steps, played: 0, calls: [], userMessages: [],
      tools: tools.map(tool => tool.function),
    }
    this.sessions.set(sessionId, session)
    return session
  }

  #collect(session, messages) {
    session.systemPrompt = messages.filter(message => message.role === 'system').map(textOf).join('\n')
    session.userMessages = messages.filter(message => message.role === 'user').map(textOf)
    for (const call of session.calls.filter(call => call.result === null)) {
      const reply = messages.find(message => message.tool_call_id === call.id)
      if (!reply) throw new Error(`step ${call.step} (${call.tool}) got no result`)
      call.result = textOf(reply)
      for (const [name, pattern] of Object.entries(call.capture)) {
        const match = new RegExp(pattern, 'm').exec(call.result)
        if (!match) throw new Error(`step ${call.step} (${call.tool}): no match for capture "${name}"`)
        this.vars.set(name, match[1] ?? match[0])
      }
    }
  }

  get finished() {
    return this.sessions.size > 0 && [...this.sessions.values()].every(({ played, steps, calls }) =>
      played === steps.length && calls.every(call => call.result !== null))
  }

  report() {
    const [main, ...subagents] = [...this.sessions.values()].map(session => ({
      sessionId: session.sessionId,
      systemPrompt: session.systemPrompt,
      tools: session.tools,
      userMessages: session.userMessages,
      results: session.calls.map(({ step, tool, args, result }) => ({ step, tool, args, result })),
    }))
    return { results: [], ...main, subagents, captures: Object.fromEntries(this.vars) }
  }
}

/** DSH 0.1 speaks Chat Completions. */
const CHAT = {
  read: body => body,
  events(reply) {
    const isText = typeof reply === 'string'
    const delta = isText ? { content: reply } : {
      tool_calls: reply.map(({ id, tool, args }, index) =>
        ({ index, id, type: 'function', function: { name: tool, arguments: JSON.stringify(args) } })),
    }
    const chunks = [
      { choices: [{ index: 0, delta: { role: 'assistant', ...delta }, finish_reason: null }] },
      {
        choices: [{ index: 0, delta: {}, finish_reason: isText ? 'stop' : 'tool_calls' }],
        usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
      },
    ]
    return [...chunks.map(chunk => JSON.stringify(chunk)), '[DONE]'].map(data => `data: ${data}\n\n`)
  },
}

/** DSH 0.2 speaks Messages. A request is read into the chat form, one message for each block. */
const MESSAGES = {
  read: ({ system, messages, tools = [] }) => ({
    tools: tools.map(({ name, description, input_schema }) => ({ function: { name, description, parameters: input_schema } })),
    messages: [{ role: 'system', content: system }, ...messages.flatMap(({ role, content }) => content.map(block =>
      block.type === 'tool_result' ? { role: 'tool', tool_call_id: block.tool_use_id, content: block.content } : { role, content: [block] }))],
  }),
  events(reply) {
    const isText = typeof reply === 'string'
    const blocks = isText
      ? [[{ type: 'text', text: '' }, { type: 'text_delta', text: reply }]]
      : reply.map(({ id, tool, args }) =>
        [{ type: 'tool_use', id, name: tool, input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(args) }])
    return [
      { type: 'message_start', message: { role: 'assistant', content: [], usage: { input_tokens: 1, output_tokens: 0 } } },
      ...blocks.flatMap(([content_block, delta], index) => [
        { type: 'content_block_start', index, content_block },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason: isText ? 'end_turn' : 'tool_use' }, usage: { output_tokens: 1 } },
      { type: 'message_stop' },
    ].map(event => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
  },
}

/** Serves `model` on loopback. A scenario error ends the turn and lands in `errors`. */
export async function serve(model, errors) {
  const server = createServer(async (request, response) => {
    const protocol = request.url.endsWith('/chat/completions') ? CHAT : request.url.endsWith('/messages') ? MESSAGES : undefined
    if (!protocol) return void response.writeHead(404).end()
    let reply = 'done'
    try {
      const body = protocol.read(JSON.parse(Buffer.concat(await request.toArray()).toString()))
      if (errors.length === 0) reply = await model.answer(request.headers['x-deepseek-harness-session-id'], body)
    } catch (error) {
      errors.push(error.message)
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.end(protocol.events(reply).join(''))
  })
  await new Promise(listening => server.listen(0, '127.0.0.1', listening))
  return server
}
