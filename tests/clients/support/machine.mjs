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
const WINDOWS = process.platform === 'win32';

/** What Windows programs cannot start without. */
function windowsVariables(home, temp) {
  const { COMSPEC, PATHEXT, SYSTEMROOT } = process.env;
  const data = { APPDATA: path.join(home, 'AppData/Roaming'), LOCALAPPDATA: path.join(home, 'AppData/Local') };
  for (const folder of Object.values(data)) fs.mkdirSync(folder, { recursive: true });
  return { COMSPEC, PATHEXT, SYSTEMROOT, USERPROFILE: home, TEMP: temp, TMP: temp, ...data };
}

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

/** Adds top-level keys to a JSON file. */
export function merge(file, keys) {
  put(file, { ...(fs.existsSync(file) && JSON.parse(fs.readFileSync(file, 'utf8'))), ...keys });
}

export const OTHER_SERVER = { command: process.execPath, args: [`${import.meta.dirname}/other-server.mjs`] };

export class Machine {
  /** Makes a machine that lasts as long as test `t`, with `client` set up to use the model. */
  static async create(t, client, options = {}) {
    const machine = new Machine(client, await startModel(), options);
    t.after(async () => {
      for (const screen of machine.screens) await screen.close();
      machine.model.close();
      if (!process.env.KEEP_PLAYGROUND) fs.rmSync(machine.root, { recursive: true, force: true, maxRetries: 5 });
    });
    Object.assign(machine.env, client.configure(machine, options));
    return machine;
  }

  constructor(client, model, options) {
    this.client = client;
    this.model = model;
    this.options = options;
    this.screens = [];
    this.turns = 0;
    this.root = fs.mkdtempSync(`${PLAYGROUND}/${client.name}-`);
    this.home = path.join(this.root, WINDOWS ? '王 小明' : 'home');
    this.project = path.join(WINDOWS ? this.home : this.root, 'project');
    const TMPDIR = path.join(this.root, 'tmp');
    const system = WINDOWS ? windowsVariables(this.home, TMPDIR) : { SHELL: '/bin/bash', LANG: 'C.UTF-8' };
    this.env = { HOME: this.home, TMPDIR, PATH, DSH_HOME: path.join(this.home, '.dsh'), ...system };
    fs.mkdirSync(TMPDIR);

    // Every host has to quote this path.
    this.binary = path.join(this.home, "it's $bin", WINDOWS ? 'scratch-vault.exe' : 'scratch-vault');
    fs.mkdirSync(path.dirname(this.binary), { recursive: true });
    fs.copyFileSync(SCRATCH_VAULT_BIN, this.binary, fs.constants.COPYFILE_FICLONE);

    put(`${this.project}/pyproject.toml`, '[project]\nname = "app"\n');
    put(`${this.project}/app.py`, 'ANSWER = 42\n');
    put(`${this.project}/sub/notes.txt`, 'notes\n');
    put(`${this.project}/.gitignore`, '__pycache__/\n');
    put(`${this.home}/.gitconfig`, '[user]\nname = dev\nemail = dev@example.invalid\n');
    this.git('init', '-q', '-b', 'main');
    this.commit();
  }

  get vaultDir() {
    return `${this.env.DSH_HOME}/scratch-vault`;
  }

  moveBinary(to) {
    fs.mkdirSync(path.dirname(to), { recursive: true });
    fs.renameSync(this.binary, to);
    this.binary = to;
  }

  moveHome(to) {
    fs.renameSync(this.home, to);
    this.binary = this.binary.replace(this.home, to);
    this.home = to;
    Object.assign(this.env, { HOME: to, DSH_HOME: `${to}/.dsh` });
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
    const child = spawn(program, args, { cwd: this.project, env: this.env, stdio: ['ignore', 'pipe', 'pipe'], timeout: RUN_LIMIT_MS, windowsHide: true });
    this.child = child;
    const text = async (stream) => Buffer.concat(await stream.toArray()).toString();
    const [[code], stdout, stderr] = await Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]);
    return { code, stdout, stderr };
  }

  /** Starts the client in its own interface, and waits until it takes a prompt. */
  async openScreen(options = {}) {
    const { interactive, newScreen, ready } = this.client;
    const screen = newScreen?.() ?? new Terminal(...interactive(options), { cwd: this.project, env: this.env });
    this.screens.push(screen);
    await screen.open?.(this);
    await screen.until(ready);
    return screen;
  }

  /** Plays a turn on a screen, until the final message has been seen there, and `expected` too. */
  async say(screen, prompt, steps, expected = /./) {
    const last = `That was turn ${++this.turns}`;
    this.model.steps = [...steps, { say: `${last}.` }];
    const unseen = new Set([new RegExp(last), expected]);
    await screen.enter(prompt);
    await screen.until(() => {
      for (const pattern of unseen) if (pattern.test(screen.text)) unseen.delete(pattern);
      return unseen.size === 0;
    });
    await this.#untilIdle(screen);
    if (this.model.error) throw this.model.error;
  }

  /** Types a line that the model must not be asked about, and waits for its effect. */
  async command(screen, line, expected) {
    const { requests } = this.model;
    await screen.enter(line);
    await screen.until(expected);
    await this.#untilIdle(screen);
    assert.equal(this.model.requests, requests, `${line} took a model turn`);
  }

  #untilIdle(screen) {
    return screen.until(() => !this.client.busy?.test(screen.text));
  }

  /** Runs `scratch-vault`, which has to succeed, and returns what it printed. */
  async scratchVault(...args) {
    const { code, stdout, stderr } = await this.run(this.binary, args);
    assert.equal(code, 0, stdout + stderr);
    return stdout;
  }

  /** Runs `init` for the client, and does what it then asks of the user. */
  async init(...args) {
    await this.scratchVault('init', this.client.name, ...(this.client.initArgs ?? []), ...args);
    await this.client.trust?.(this);
  }

  /** The content of every revision of a script in the vault, newest first. */
  async archived(name) {
    const { entries } = JSON.parse(await this.scratchVault('list', '--json'));
    return entries
      .filter((entry) => path.basename(entry.originalPath) === name)
      .map((entry) => fs.readFileSync(`${this.vaultDir}/entries/${entry.id}/script`, 'utf8'));
  }

  /** The files that `tidy` offers to set aside. */
  async named() {
    return JSON.parse(await this.scratchVault('tidy', '--json')).files.map((file) => file.path);
  }

  /**
   * Plays one turn in a new process of the client. Gives the text of this turn's tool `results`,
   * all that the model `saw`, and what the client printed.
   */
  async turn(steps, { prompt = 'go', mayFail = false, ...options } = {}) {
    Object.assign(this.model, { steps: [...steps], request: undefined });
    const run = await this.run(...this.client.command(prompt, options, this));
    if (this.model.error) throw this.model.error;
    assert.ok(this.model.request, `the model was never asked:\n${run.stdout}${run.stderr}`);
    if (!mayFail) {
      assert.equal(run.code, 0, run.stdout + run.stderr);
      assert.deepEqual(this.model.steps, [], `the turn ended early:\n${run.stdout}${run.stderr}`);
    }
    const calls = steps.filter((step) => !step?.say).length;
    const results = calls ? this.client.results(this.model.request).slice(-calls) : [];
    return { ...run, results, saw: JSON.stringify(this.model.request) };
  }
}
