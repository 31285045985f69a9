name: CI

on:
  push:
    branches: ['**', '!dist']
  pull_request:
  workflow_dispatch:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # The workspace's rust-version.
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - if: runner.os == 'Linux'
        name: Every check and test, with the real hosts
        run: |
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0  # for bubblewrap
          .ci/run
      - if: runner.os != 'Linux'
        uses: actions/setup-node@v4
        with:
          node-version: 24
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - if: runner.os != 'Linux'
        name: rustfmt, clippy, the Rust tests and the scripted sessions
        run: scripts/test --quick
