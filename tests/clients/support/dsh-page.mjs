// DSH's page in Chromium, with the methods of a `Terminal`.
import assert from 'node:assert/strict';
import { WebHost, eventually } from '../../dsh/page.mjs';

export class PageScreen {
  /** What the page showed when `until` last looked. */
  text = '';
  #web = new WebHost();

  /** Call `close` even if this rejects. */
  async open(machine) {
    await machine.scratchVault('init', 'dsh', '--profile', 'web');
    await this.#web.launch(machine.project, machine.env);
    await this.#web.dismissWelcome();
    await this.#web.openWorkspace();
  }

  /** Waits until the page matches a pattern, or a function returns true. */
  until(expected) {
    const holds = typeof expected === 'function' ? expected : () => expected.test(this.text);
    return eventually(async () => {
      const { page } = this.#web;
      // A card has a button where the line has a command, and the line itself as its tooltip.
      const lines = await page.locator('.sv-card[title]').evaluateAll((cards) => cards.map((card) => card.title));
      this.text = [await page.locator('body').innerText(), ...lines].join('\n');
      assert.ok(holds(), `waited in vain for ${expected} on:\n${this.text}`);
    });
  }

  enter(line) {
    return this.#web.type(line);
  }

  close() {
    return this.#web.stop();
  }
}
