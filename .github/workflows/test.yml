# Tests each pull request. Linux runs every check, and macOS and Windows run the tests that need no browser.
name: Test

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    # .ci/run installs its browsers and engines from Debian's packages.
    container: rust:1.95-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      # The oldest Node that shinar supports.
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - run: git config --global --add safe.directory "$PWD"
      - run: rustup component add clippy rustfmt
      - run: .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-26, windows-2025]
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: rustup default 1.95.0
      - run: npm ci
      - run: npm run test:quick
      - run: node xtask/test.js packaging/package
      - run: cargo test --workspace
