name: Publish the packages

# Hosts install from the `dist` branch, so it changes only once the draft has been published.
on:
  release:
    types: [released]

permissions:
  contents: write

jobs:
  branch:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - run: gh release download "$GITHUB_REF_NAME" --pattern 'scratch-vault-packages-*' --pattern SHA256SUMS
      - run: sha256sum --check --ignore-missing SHA256SUMS
      - run: gh auth setup-git
      - run: scripts/release --publish scratch-vault-packages-*.tar.gz "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
