// A scripted model that speaks each client's protocol on loopback.
//
// Each request that offers tools gets the next step. When the steps run out, and for side
// requests such as titles, the model says "done". A step is { tool, args }, or { tool, raw } for
// a free-form tool, or { say } for a final message, or a function of the request that returns one.
import { once } from 'node:events';
import http from 'node:http';

const DONE = { say: 'done' };

const named = (type, rest = {}) => `event: ${type}\ndata: ${JSON.stringify({ type, ...rest })}\n\n`;
const plain = (data) => `data: ${JSON.stringify(data)}\n\n`;

function anthropic(step, id, body) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: body.model, content: [], usage };
  const [block, delta] = step.tool
    ? [{ type: 'tool_use', id: `toolu_${id}`, name: step.tool, input: {} },
       { type: 'input_json_delta', partial_json: JSON.stringify(step.args) }]
    : [{ type: 'text', text: '' }, { type: 'text_delta', text: step.say }];
  return named('message_start', { message })
    + named('content_block_start', { index: 0, content_block: block })
    + named('content_block_delta', { index: 0, delta })
    + named('content_block_stop', { index: 0 })
    + named('message_delta', { delta: { stop_reason: step.tool ? 'tool_use' : 'end_turn' }, usage })
    + named('message_stop');
}

function responses(step, id) {
  let item = { type: 'message', id: `msg_${id}`, role: 'assistant', content: [{ type: 'output_text', text: step.say }] };
  if (step.tool) {
    const call = { call_id: `call_${id}`, name: step.tool, namespace: step.namespace };
    item = step.raw
      ? { type: 'custom_tool_call', ...call, input: step.raw }
      : { type: 'function_call', ...call, arguments: JSON.stringify(step.args) };
  }
  const response = { id: `resp_${id}`, output: [item], usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } };
  return named('response.created', { response })
    + named('response.output_item.done', { item })
    + named('response.completed', { response });
}

function gemini(step) {
  const part = step.tool ? { functionCall: { name: step.tool, args: step.args } } : { text: step.say };
  return {
    candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
    usageMetadata: { promptTokenCount: 50_000, candidatesTokenCount: 1, totalTokenCount: 50_001 },
  };
}

function chat(step, id) {
  const call = step.tool && { index: 0, id: `call_${id}`, type: 'function', function: { name: step.tool, arguments: JSON.stringify(step.args) } };
  const delta = call ? { role: 'assistant', tool_calls: [call] } : { role: 'assistant', content: step.say };
  return plain({ id: `chat_${id}`, choices: [{ index: 0, delta }] })
    + plain({ id: `chat_${id}`, choices: [{ index: 0, delta: {}, finish_reason: call ? 'tool_calls' : 'stop' }] })
    + 'data: [DONE]\n\n';
}

const STREAMS = [
  [/\/messages(\?|$)/, anthropic],
  [/\/responses$/, responses],
  [/:streamGenerateContent/, (step) => plain(gemini(step))],
  [/\/chat\/completions$/, chat],
];

const textOf = (content) => (Array.isArray(content) ? content.map((block) => block.text).join('\n') : content);

/** The tool results in a request, for each protocol that several clients speak. */
export const chatResults = ({ messages }) => messages.filter((message) => message.role === 'tool').map((message) => textOf(message.content));
export const responsesResults = ({ input }) => input.filter((item) => item.type?.endsWith('_call_output')).map(({ output }) => textOf(output));
export const messagesResults = ({ messages }) => messages
  .flatMap((message) => message.content)
  .filter((block) => block.type === 'tool_result')
  .map((block) => textOf(block.content));

// Codex offers a tool even as it asks for a title.
const isSideRequest = (body) => !(body.tools?.length || body.input?.some?.((item) => item.tools?.length)) || body.text?.format;

/** The top agent has a brief only in its own call. A subagent has it as the user's words. */
function briefIn(body, briefs) {
  const turns = (body.messages ?? body.input ?? body.contents).filter((turn) => turn.role === 'user');
  return Object.keys(briefs).find((brief) => JSON.stringify(turns).includes(brief));
}

/**
 * Starts the model. Put steps in `steps`, and a subagent's in `briefs`, under its brief. `request` is
 * the top agent's last one, and `requests` counts those. `aside` answers side requests.
 */
export async function startModel() {
  const model = { steps: [], briefs: {}, aside: DONE, request: undefined, headers: undefined, requests: 0, error: undefined };
  let replies = 0;

  async function nextStep(body, headers) {
    const brief = briefIn(body, model.briefs);
    if (!brief) Object.assign(model, { request: body, headers, requests: model.requests + 1 });
    const step = (brief ? model.briefs[brief] : model.steps).shift();
    try {
      return typeof step === 'function' ? await step(body) : step;
    } catch (error) {
      model.error ??= error;
      return undefined;
    }
  }

  const server = http.createServer(async (req, res) => {
    const text = Buffer.concat(await req.toArray()).toString();
    const body = text ? JSON.parse(text) : {};
    const stream = STREAMS.find(([pattern]) => pattern.test(req.url))?.[1];
    if (!stream) {
      const known = req.url.includes(':generateContent');
      res.writeHead(known ? 200 : 404, { 'content-type': 'application/json' });
      return res.end(JSON.stringify(known ? gemini(model.aside) : {}));
    }
    const step = isSideRequest(body) ? model.aside : await nextStep(body, req.headers);
    res.writeHead(200, { 'content-type': 'text/event-stream' });
    res.end(stream(step ?? DONE, ++replies, body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  model.url = `http://127.0.0.1:${server.address().port}`;
  model.close = () => {
    server.closeAllConnections();
    server.close();
  };
  return model;
}
