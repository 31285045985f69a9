// Puts text before the person in OpenCode, and reads what the agent said to them.

const TOAST_MS = 15_000

export class Screen {
  #api
  /**
   * The agent and model last chosen in each session. A message without them would reset the choice.
   * @type {Map<string, { agent?: string, model?: object }>}
   */
  choices = new Map()

  /** @param {any} api OpenCode's own */
  constructor(api) {
    this.#api = api
  }

  /**
   * Adds text to an idle session. It stays on screen, starts no turn and never reaches the model.
   * @param {string} id
   * @param {string} text
   */
  async post(id, text) {
    const choice = this.choices.get(id) ?? (await this.#lastChoice(id))
    await this.#api.session.prompt({ path: { id }, body: { ...choice, noReply: true, parts: [{ type: 'text', text, ignored: true }] } })
  }

  /**
   * @param {string} message
   * @param {string} variant
   */
  async toast(message, variant) {
    try {
      await this.#api.tui.showToast({ body: { message, variant, duration: TOAST_MS } })
    } catch {
      // Without a terminal interface there is nobody to tell.
    }
  }

  /**
   * @param {string} id
   * @returns {Promise<string | undefined>}
   */
  async finalMessage(id) {
    const last = await this.#lastMessage(id)
    if (last?.info.role !== 'assistant' || last.info.error) return undefined
    return last.parts.flatMap(part => (part.type === 'text' ? [part.text] : [])).join('\n') || undefined
  }

  /** @param {string} id */
  async #lastChoice(id) {
    const { agent, model, providerID, modelID } = (await this.#lastMessage(id))?.info ?? {}
    return { agent, model: model ?? (modelID && { providerID, modelID }) }
  }

  /**
   * @param {string} id
   * @returns {Promise<{ info: any, parts: any[] } | undefined>}
   */
  async #lastMessage(id) {
    return (await this.#api.session.messages({ path: { id }, query: { limit: 1 } })).data?.at(-1)
  }
}
