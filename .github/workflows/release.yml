# A tag such as v1.2.3 publishes to npm and crates.io, and makes a GitHub release. A manual run only builds.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        # An old Ubuntu, so that the build needs only an old glibc.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15-intel, macos-15, windows-2022]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      # The profile that guides the build knows functions by symbols that change with the version of Rust.
      - run: rustup default 1.95.0
      - run: npm ci && npm run build
      - name: Install the packages, and use them
        run: node --test tests/packaging/package.slow.test.js tests/integrations/register.test.js
      - run: node xtask/release.js native dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/*.tgz

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: rustup update stable && rustup default stable
      - name: Check that the tag is the version
        run: |
          test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
          grep -qx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: actions/download-artifact@v4
        with:
          path: dist/native
          merge-multiple: true
      - run: node xtask/release.js main dist
      - name: Publish to npm, the builds first
        run: |
          npm config set "$(npm config get registry | sed 's/^https://'):_authToken" "$NPM_TOKEN"
          for tarball in ./dist/native/*.tgz ./dist/*.tgz; do npm publish "$tarball"; done
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
      - run: cargo publish --locked --workspace --exclude shinar-node
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes dist/*.tgz dist/native/*.tgz
        env:
          GH_TOKEN: ${{ github.token }}
