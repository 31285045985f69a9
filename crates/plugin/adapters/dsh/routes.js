// The panel's routes. Those of `connection` get DSH's own cookie, Host and Origin checks; those of `webServer` get none.

import { readdirSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { extname } from 'node:path'
import { Refusal } from '../shared/client.js'
import { messageOf, withService } from './host.js'
import { SLOW_AND_UNREPEATED } from './tools.js'

/** @import { Context } from './host.js' */
/** @import { Sessions } from './sessions.js' */

const BASE = '/api/scratch-vault'
const PANEL = new URL('./panel/', import.meta.url)
/** @type {Record<string, string>} */
const MEDIA_TYPES = { '.js': 'text/javascript', '.css': 'text/css' }
const QUESTIONS = ['history', 'readFile', 'diff', 'find', 'settings']
const CHANGES = ['putBack', 'pin', 'unpin', 'remove', 'setAside', 'undo', 'redo', 'saveSettings']
const OF_NO_SESSION = ['settings', 'saveSettings']

/**
 * The workspace and the read-only flag come from DSH, never from the page.
 * @param {Context} ctx
 * @param {Sessions} sessions
 * @param {string} id
 */
async function sessionOf(ctx, sessions, id) {
  const controller = ctx.get('sessionController')
  const agent = ctx.get('agents').get(id) ?? (await controller.resolveAgent(id)).agent
  if (agent) return { ...sessions.params(agent), cwd: undefined }
  // One that DSH will not resume, such as a finished subagent's, can still be looked at.
  const { meta } = await controller.inspect(id)
  return { id: meta.origin === 'subagent' ? meta.parentSession : id, workspace: meta.cwd, readOnly: true }
}

/**
 * @param {Context} ctx
 * @param {Sessions} sessions
 * @param {Request} request
 */
async function answer(ctx, sessions, request) {
  const failure = (/** @type {number} */ status, /** @type {unknown} */ error) => Response.json({ error: messageOf(error) }, { status })
  let method, params
  try {
    const body = /** @type {{ method: string, sessionId: string, params?: object }} */ (await request.json())
    method = body.method
    if (![...QUESTIONS, ...CHANGES, 'version'].includes(method)) throw new Error(`the panel has no method ${JSON.stringify(method)}`)
    const isForAll = OF_NO_SESSION.includes(method) && !body.sessionId
    const session = isForAll ? sessions.params(undefined) : await sessionOf(ctx, sessions, body.sessionId)
    if (method === 'version') return Response.json(`${process.pid} ${sessions.changes} ${session.readOnly}`)
    params = { ...body.params, session }
  } catch (error) {
    return failure(400, error)
  }
  try {
    const isChange = CHANGES.includes(method)
    const result = await sessions.client.request(method, params, { ...SLOW_AND_UNREPEATED, repeat: !isChange })
    if (isChange) sessions.changes++
    return Response.json({ ...result, session: params.session.id, readOnly: params.session.readOnly })
  } catch (error) {
    return failure(error instanceof Refusal ? 422 : 503, error)
  }
}

/**
 * On a DSH that has no such routes, the page finds no panel to load.
 * @param {Context} ctx
 * @param {Sessions} sessions
 */
export function servePanel(ctx, sessions) {
  withService(ctx, 'connection', connection => {
    /** @type {(path: string, method: string, fetch: (request: Request) => Promise<Response>) => void} */
    const route = (path, method, fetch) => connection.fetch?.register({ path: BASE + path, methods: [method], requestBody: 'buffered', fetch })
    route('/call', 'POST', request => answer(ctx, sessions, request))
    for (const name of readdirSync(PANEL).filter(name => extname(name) in MEDIA_TYPES)) {
      const headers = { 'content-type': `${MEDIA_TYPES[extname(name)]}; charset=utf-8`, 'cache-control': 'no-cache' }
      route(`/panel/${name}`, 'GET', async () => new Response(await readFile(new URL(name, PANEL)), { headers }))
    }
  })
}
