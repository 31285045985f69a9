// Plays a scenario against a real `dsh --profile headless`, and reports what the model was shown.

import { spawn } from 'node:child_process'
import { existsSync, mkdirSync, realpathSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { ScriptedModel, serve } from './model.mjs'

const directory = dir => (mkdirSync(dir, { recursive: true }), realpathSync(dir))

/** All that the host gets: the caller's keys, DSH settings and installed scratch-vault stay out. */
export function hostEnvironment(home, server, path = []) {
  const url = `http://127.0.0.1:${server.address().port}`
  return {
    LANG: 'C.UTF-8',
    PATH: [...path, ...process.env.PATH.split(delimiter).filter(folder => !existsSync(join(folder, 'scratch-vault')))].join(delimiter),
    HOME: directory(join(home, 'user-home')),
    DSH_HOME: home,
    DSH_TELEMETRY_DISABLED: '1',
    DEEPSEEK_API_KEY: 'not-a-real-key',
    DEEPSEEK_BASE_URL: url,
    DEEPSEEK_SEARCH_BASE_URL: url,
    npm_config_update_notifier: 'false',
  }
}

function runDsh(dsh, args, { cwd, env, timeout }) {
  return new Promise(done => {
    const child = spawn(dsh, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] })
    const outcome = { exitCode: null, signal: null, timedOut: false, stdout: '', stderr: '' }
    const timer = setTimeout(() => {
      outcome.timedOut = true
      child.kill()
      setTimeout(() => { // a grandchild may still hold the pipes
        child.kill('SIGKILL')
        child.stdout.destroy()
        child.stderr.destroy()
      }, 5000).unref()
    }, timeout * 1000)
    for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', text => { outcome[name] += text })
    child.on('error', error => { outcome.stderr += error.message })
    child.on('close', (exitCode, signal) => {
      clearTimeout(timer)
      done({ ...outcome, exitCode, signal })
    })
  })
}

/** Runs one scenario and resolves to its report. Keep `workspace` and `home` out of /tmp, which bubblewrap replaces. */
export async function drive(scenario, options) {
  const { dsh = process.env.DSH_BIN, sandbox, timeout = 120, patches = [], path, env = {}, prompt = 'Play the scenario.' } = options
  const [workspace, home] = [directory(options.workspace), directory(options.home)]
  const model = new ScriptedModel(scenario, new Map(Object.entries({ workspace, home })))
  const errors = []
  const server = await serve(model, errors)
  try {
    const overlays = patches.flatMap(file => ['--patch', file])
    const environment = { ...hostEnvironment(home, server, path), DSH_PERMISSION_MODE: sandbox, ...env }
    const host = await runDsh(dsh, ['--profile', 'headless', ...overlays, prompt], { cwd: workspace, timeout, env: environment })
    if (host.timedOut) errors.push(`dsh ran for more than ${timeout} s`)
    else if (host.exitCode !== 0) errors.push(`dsh ended with ${host.signal ?? `exit code ${host.exitCode}`}`)
    if (!model.finished) errors.push('the scenario was not played to its end')
    return { ok: errors.length === 0, errors, host, ...model.report() }
  } finally {
    server.closeAllConnections()
    server.close()
  }
}
