// The vocabulary of a scenario. In any string, `§` becomes the scenario's number,
// so that scenarios played in one session never share a file name.

export const write = (file_path, content) => ({ tool: 'write', args: { file_path, content } })
export const edit = (file_path, old_string, new_string) => ({ tool: 'edit', args: { file_path, old_string, new_string } })
export const read = (file_path, expect) => ({ tool: 'read', args: { file_path }, expect })

/** `expect` must appear in the result with and without the plugin; `reject` must not appear with it. */
export const bash = (command, expect = '', { reject, ...args } = {}) =>
  ({ tool: 'bash', args: { command, description: 'step', ...args }, expect, reject })

export const pwsh = (...args) => ({ ...bash(...args), tool: 'pwsh' })

export const call = (tool, args = {}, capture = {}) => ({ tool, args, capture })

/** `scratch` lists the files that must end up in the vault and not in the workspace. */
export const scenario = (name, scratch, steps, files = {}) => ({ name, scratch, steps, files })

/** Programs that print OK! without containing that text. */
export const PY = 'print("OK" + "!")\n'
export const JS = 'console.log("OK" + "!")\n'
export const SH = '#!/bin/sh\necho OK"!"\n'

/** The committed Git repository that every scenario starts from. */
export const PROJECT = {
  'package.json': '{"type":"module"}\n',
  'pyproject.toml': '[project]\nname = "shop"\n',
  '.gitignore': 'node_modules\n',
  'shop/__init__.py': 'RATE = 7\n',
  'shop/cart.py': 'def total(): return 42\n',
  'src/price.js': 'export const price = 9\n',
  'src/legacy.cjs': 'module.exports = 8\n',
  'tests/test_cart.py': 'def test_cart(): assert 1 + 1 == 2\n',
  'tools/env.sh': 'LEVEL=4\n',
  'data.json': '{"rows": 3}\n',
  'node_modules/dep/package.json': '{"name":"dep","main":"index.js"}\n',
  'node_modules/dep/index.js': 'module.exports = 5\n',
}
