// A client on a pseudo-terminal, with its screen as a person would see it.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';

export const ESCAPE = '\x1b';

const SIZE = { cols: 200, rows: 100 };
const WAIT_LIMIT_MS = 90_000;
const POLL_MS = 100;
/** Clients take a key that follows text too closely for part of a paste. */
const KEY_GAP_MS = 400;

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

export class Terminal {
  #child;
  #exited;
  #screen;

  constructor(program, args, { cwd, env }) {
    const xterm = createRequire(`${process.env.CLIENTS}/`)('@xterm/headless');
    this.#screen = new xterm.Terminal({ ...SIZE, allowProposedApi: true });
    const line = `stty cols ${SIZE.cols} rows ${SIZE.rows}; exec ${[program, ...args].map(quoted).join(' ')}`;
    this.#child = spawn('script', ['-qfec', line, '/dev/null'], { cwd, env: { ...env, TERM: 'xterm-256color' } });
    this.#exited = once(this.#child, 'exit');
    this.#child.stdin.on('error', () => {});
    this.#child.stdout.on('data', (bytes) => this.#screen.write(bytes));
    // Clients ask the terminal about itself, and wait for the answer.
    this.#screen.onData((answer) => this.press(answer));
  }

  get text() {
    const buffer = this.#screen.buffer.active;
    const lines = Array.from({ length: buffer.length }, (_, row) => buffer.getLine(row).translateToString(true).trimEnd());
    return lines.filter((line) => /[^ │]/.test(line)).join('\n');
  }

  /** Waits until the screen matches a pattern, or a function returns true. */
  async until(expected) {
    const holds = typeof expected === 'function' ? expected : () => expected.test(this.text);
    const deadline = Date.now() + WAIT_LIMIT_MS;
    while (!holds()) {
      assert.ok(Date.now() < deadline && this.#child.exitCode === null, `waited in vain for ${expected} on:\n${this.text}`);
      await sleep(POLL_MS);
    }
  }

  press(keys) {
    this.#child.stdin.write(keys);
  }

  /** Types a line and sends it. */
  async enter(line) {
    const copies = () => this.text.split(line).length;
    const before = copies();
    this.press(line);
    await this.until(() => copies() > before);
    await sleep(KEY_GAP_MS);
    this.press('\r');
  }

  async close() {
    this.#child.kill();
    await this.#exited;
  }
}
