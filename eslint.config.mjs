import { createRequire } from 'node:module';

// The linters are installed outside the checkout: run `scripts/with-tools eslint .`
const require = createRequire(`${process.env.LINTERS}/`);

export default [
  { ignores: ['**/target/', '**/fixtures/', 'fuzz/'] },
  require('@eslint/js').configs.recommended,
  {
    languageOptions: { globals: require('globals').nodeBuiltin },
    rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' },
  },
  { files: ['crates/plugin/adapters/dsh/panel/*.js'], languageOptions: { globals: require('globals').browser } },
];
