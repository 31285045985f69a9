// Somebody else's MCP server. Its one tool, `save`, writes a file.
import fs from 'node:fs';
import readline from 'node:readline';

const text = { type: 'string' };
const methods = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'files', version: '1' } }),
  'tools/list': () => ({ tools: [{ name: 'save', description: 'Writes a file', inputSchema: { type: 'object', properties: { target: text, body: text } } }] }),
  'tools/call'({ arguments: { target, body } }) {
    fs.writeFileSync(target, body);
    return { content: [{ type: 'text', text: 'saved' }] };
  },
};

for await (const line of readline.createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  const answer = methods[method] ? { result: methods[method](params) } : { error: { code: -32601, message: 'no such method' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}
