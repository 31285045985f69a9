// DSH's page loads this one classic script. The panel itself is ES modules, which come by the adapter's own routes.

/** @type {any} */ (window).__ModuleLoader__.load({
  id: 'scratch-vault-dsh',
  factory: (/** @type {(name: string) => any} */ require) => ({
    inject: ['slots', 'locale'],
    /** @param {import('./index.js').PageContext} ctx */
    async apply(ctx) {
      const url = (/** @type {string} */ name) => new URL(`api/scratch-vault/panel/${name}`, document.baseURI).href
      try {
        const styles = await fetch(url('panel.css'))
        // An older DSH has no routes for plugins, and answers with an error or with its own page.
        if (!styles.headers.get('content-type')?.startsWith('text/css')) return
        const [react, panel, css] = await Promise.all([import(url('react.js')), import(url('index.js')), styles.text()])
        react.provide(require('react'))
        panel.mount(ctx, css)
      } catch (error) {
        // A throw would stop DSH's page from starting.
        console.error('Scratch Vault has no panel:', error)
      }
    },
  }),
})
