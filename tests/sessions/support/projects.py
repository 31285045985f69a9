"""The projects that sessions start in, and the scripts that they write."""

SHOP = {
    "pyproject.toml": '[project]\nname = "shop"\n',
    "README.md": "# Shop\n",
    "shop/__init__.py": "",
    "shop/cart.py": "def total(prices):\n    return sum(prices)\n",
    "tests/test_cart.py": "from shop.cart import total\n\ndef test_total():\n    assert total([1, 2]) == 3\n",
}


WEB = {"package.json": '{"name": "web", "private": true}\n', "src/price.js": "exports.price = (n) => n;\n"}


PROBE = "from shop.cart import total\nprint(total([1, 2]))\n"


SIMPLE_PROBE = "print('probe')\n"
