// A user's machine in miniature: a new home, a Python project under Git, and an empty environment.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { startModel } from './model.mjs';
import { Terminal } from './terminal.mjs';

const { CI, CLIENTS, PATH, PLAYGROUND, SCRATCH_VAULT_BIN } = process.env;
const RUN_LIMIT_MS = 240_000;

function obstacle() {
  if (!CLIENTS || !PLAYGROUND || !SCRATCH_VAULT_BIN) return 'the hosts are missing: use scripts/with-tools';
  const online = Object.values(os.networkInterfaces()).flat().some((address) => !address.internal);
  return online && 'hosts run only with loopback as their network: use scripts/with-tools';
}

/** The `skip` option for tests that run a host. */
export const skip = obstacle();
if (skip && CI) throw new Error(skip);

/** The one installed file that matches a pattern below the clients' `node_modules`. */
export function installed(pattern) {
  const [found] = fs.globSync(pattern, { cwd: `${CLIENTS}/node_modules` });
  assert.ok(found, `no ${pattern} in ${CLIENTS}`);
  return `${CLIENTS}/node_modules/${found}`;
}

export function put(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`);
}

export class Machine {
  /** Makes a machine that lasts as long as test `t`, with `client` set up to use the model. */
  static async create(t, client, options = {}) {
    const machine = new Machine(client, await startModel());
    t.after(async () => {
      for (const terminal of machine.terminals) await terminal.close();
      machine.model.close();
      if (!process.env.KEEP_PLAYGROUND) fs.rmSync(machine.root, { recursive: true, force: true, maxRetries: 5 });
    });
    Object.assign(machine.env, client.configure(machine, options));
    return machine;
  }

  constructor(client, model) {
    this.client = client;
    this.model = model;
    this.terminals = [];
    this.root = fs.mkdtempSync(`${PLAYGROUND}/${client.name}-`);
    this.home = `${this.root}/home`;
    this.project = `${this.home}/project`;
    this.vaultDir = `${this.home}/.dsh/scratch-vault`;
    this.env = { HOME: this.home, TMPDIR: `${this.root}/tmp`, PATH, SHELL: '/bin/bash', LANG: 'C.UTF-8', DSH_HOME: `${this.home}/.dsh` };
    fs.mkdirSync(this.env.TMPDIR);

    // Every host has to quote this path.
    this.binary = `${this.root}/it's $bin/scratch-vault`;
    fs.mkdirSync(path.dirname(this.binary));
    fs.copyFileSync(SCRATCH_VAULT_BIN, this.binary);

    put(`${this.project}/pyproject.toml`, '[project]\nname = "app"\n');
    put(`${this.project}/app.py`, 'ANSWER = 42\n');
    put(`${this.project}/sub/notes.txt`, 'notes\n');
    put(`${this.project}/.gitignore`, '__pycache__/\n');
    put(`${this.home}/.gitconfig`, '[user]\nname = dev\nemail = dev@example.invalid\n');
    this.git('init', '-q', '-b', 'main');
    this.commit();
  }

  git(...args) {
    return execFileSync('git', args, { cwd: this.project, env: this.env, encoding: 'utf8' });
  }

  commit() {
    this.git('add', '-A');
    this.git('commit', '-qm', 'Save');
  }

  /** The lines of `git status`: none when the workspace is clean. */
  changes() {
    return this.git('status', '--porcelain', '--untracked-files=all').split('\n').filter(Boolean);
  }

  /** Runs a program in the project until it exits. While it runs, it is `this.child`. */
  async run(program, args) {
    const child = spawn(program, args, { cwd: this.project, env: this.env, stdio: ['ignore', 'pipe', 'pipe'], timeout: RUN_LIMIT_MS });
    this.child = child;
    const text = async (stream) => Buffer.concat(await stream.toArray()).toString();
    const [[code], stdout, stderr] = await Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]);
    return { code, stdout, stderr };
  }

  /** Starts the client in its own terminal interface, and waits until it takes a prompt. */
  async openTerminal(options = {}) {
    const terminal = new Terminal(...this.client.interactive(options), { cwd: this.project, env: this.env });
    this.terminals.push(terminal);
    await terminal.until(this.client.ready);
    return terminal;
  }

  /** Runs `scratch-vault`, which has to succeed, and returns what it printed. */
  async scratchVault(...args) {
    const { code, stdout, stderr } = await this.run(this.binary, args);
    assert.equal(code, 0, stdout + stderr);
    return stdout;
  }

  /** Runs `init` for the client, and does what it then asks of the user. */
  async init(...args) {
    await this.scratchVault('init', this.client.name, ...args);
    await this.client.trust?.(this);
  }

  /** The content of every revision of a script in the vault, newest first. */
  async archived(name) {
    const { entries } = JSON.parse(await this.scratchVault('list', '--json'));
    return entries
      .filter((entry) => path.basename(entry.originalPath) === name)
      .map((entry) => fs.readFileSync(`${this.vaultDir}/entries/${entry.id}/script`, 'utf8'));
  }

  /**
   * Plays one turn in a new process of the client. Gives the text of this turn's tool `results`,
   * all that the model `saw`, and what the client printed.
   */
  async turn(steps, { prompt = 'go', mayFail = false, ...options } = {}) {
    Object.assign(this.model, { steps: [...steps], request: undefined });
    const run = await this.run(...this.client.command(prompt, options));
    if (this.model.error) throw this.model.error;
    assert.ok(this.model.request, `the model was never asked:\n${run.stdout}${run.stderr}`);
    if (!mayFail) {
      assert.equal(run.code, 0, run.stdout + run.stderr);
      assert.deepEqual(this.model.steps, [], `the turn ended early:\n${run.stdout}${run.stderr}`);
    }
    const results = steps.length ? this.client.results(this.model.request).slice(-steps.length) : [];
    return { ...run, results, saw: JSON.stringify(this.model.request) };
  }
}
