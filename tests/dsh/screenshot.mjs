// Makes the README's picture of the panel, in the real DSH. scripts/screenshot runs it.

import { PanelPage } from './panel-page.mjs'
import { Project } from './project.mjs'
import { bash, edit, read, write } from './steps.mjs'

const PROBE = `# scratch: reproduce the wrong total
from shop.cart import total

cart = [(19.99, 3), (5.00, 1)]
print(total(cart))
`
const CART = 'def total(cart):\n    return sum(int(price) * count for price, count in cart)\n'

const [file, colorScheme = 'light'] = process.argv.slice(2)
const cleanUps = []
const project = new Project({ after: cleanUp => cleanUps.push(cleanUp) })
project.reset({ 'shop/cart.py': CART })
const web = new PanelPage()
try {
  await web.open(project, { title: 'Wrong cart total' })
  await web.openWorkspace()
  await web.turn('The cart total is wrong. Find out why, and fix it.', [
    write('debug_cart.py', PROBE),
    bash('python -B debug_cart.py'),
    read('shop/cart.py'),
    edit('shop/cart.py', 'int(price)', 'price'),
    edit('debug_cart.py', 'print(total(cart))', 'assert round(total(cart), 2) == 64.97, total(cart)'),
    write('verify_fix.py', '# Check prices below one dollar\nfrom shop.cart import total\n\nprint(total([(0.5, 2)]))\n'),
    bash('python -B debug_cart.py && python -B verify_fix.py'),
    write('FIX_SUMMARY.md', '# Fix summary\n\nPrices were cut to whole numbers before they were added up.\n'),
  ], 'Prices were cut to whole numbers in `shop/cart.py`. That is fixed.')
  await web.page.emulateMedia({ colorScheme })
  await web.page.setViewportSize({ width: 1100, height: 800 })
  await web.tab('Scratch').click()
  const row = await web.expand('debug_cart.py')
  await web.button('Changes', row).click()
  await row.getByRole('insertion').waitFor()
  await web.page.mouse.move(0, 0)
  await web.page.screenshot({ path: file })
} finally {
  await web.stop()
  cleanUps.forEach(cleanUp => cleanUp())
}
