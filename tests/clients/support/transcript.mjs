// Plays the README's transcript in a host, and holds the outcome to what the README shows.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { put } from './machine.mjs';

const README = fs.readFileSync(`${import.meta.dirname}/../../../README.md`, 'utf8');
const [, PROMPT, LINE, TYPED] = /```console\n# You: (.*)\n# .*\n(.*)\n([^`]*)```/.exec(README);
const PYTHON = process.platform === 'win32' ? 'python' : 'python3';
const PROBE = 'from shop.cart import total\nprint("total", total([1, 2]))\n';

/** A host may have its own command for `undo` and `tidy`. */
const withoutCommands = (line) => line.replace(/\([^()]*(undo|tidy)\)/g, '($1)');

/** What the person sees who types the words, with the program on PATH. */
function type(machine, words, input) {
  const env = { ...machine.env, PATH: `${path.dirname(machine.binary)}${path.delimiter}${machine.env.PATH}` };
  return execFileSync(words[0], words.slice(1), { cwd: machine.project, env, input, encoding: 'utf8' });
}

/** A headless host may keep the line for the next session that someone watches. */
function waitingLine(machine) {
  const event = { hook_event_name: 'SessionStart', session_id: 'next', cwd: machine.project };
  return JSON.parse(type(machine, ['scratch-vault', 'hook', 'claude'], JSON.stringify(event))).systemMessage;
}

export async function playTranscript(machine) {
  const { write, edit, readBeforeEdit, shell, vaultTool } = machine.client;
  const file = (name) => path.join(machine.project, name);
  put(file('shop/__init__.py'), '');
  put(file('shop/cart.py'), 'def total(prices):\n    return sum(prices)\n');
  machine.commit();

  const scripts = ['debug_cart.py', 'verify_fix.py', 'check_prices.py'];
  const { results, stdout, stderr, saw } = await machine.turn([
    readBeforeEdit(file('shop/cart.py')),
    edit(file('shop/cart.py'), 'sum(prices)', 'round(sum(prices), 2)'),
    ...scripts.flatMap((name) => [write(file(name), PROBE), shell(`${PYTHON} ${name}`)]),
    write(file('FIX_SUMMARY.md'), '# Fix summary\n\nThe total is now rounded.\n'),
    { say: 'The total is now rounded. Run check_prices.py to check the prices.' },
  ], { prompt: PROMPT });
  for (const at of [3, 5, 7]) assert.match(results[at], /total 3/);
  assert.match(saw, /throwaway/i);

  const printed = `${stdout}\n${stderr}`.split('\n').find((line) => line.includes('2 files set aside'));
  const told = withoutCommands(printed ?? waitingLine(machine) ?? '');
  assert.ok(told.includes(withoutCommands(LINE)), `${told}\n${machine.changes()}`);
  const commands = [...TYPED.matchAll(/^\$ (.*)/gm)].map(([, command]) => command);
  const shown = commands.map((command) => `$ ${command}\n${type(machine, command.split(' '))}`).join('');
  // Wine is slow enough for a file to have aged, and a host may write it with CRLF.
  const plain = (text) => text.replace(/(just now|\d+ \w+ ago) +\d+ B/g, 'AGE SIZE').replace(/ +/g, ' ');
  assert.equal(plain(shown), plain(TYPED));

  const later = await machine.turn([vaultTool('scratch_list', {})]);
  assert.match(later.results[0], /debug_cart\.py/);
}
