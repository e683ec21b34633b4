# A tag such as v1.2.3 publishes to npm and crates.io, and makes a GitHub release. A manual run only builds.
# Both registries trust this workflow by its file name, so it needs no secrets. docs/installing.md has the setup.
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
      fail-fast: false
      matrix:
        include:
          # A program needs the C library that it was built on, or a newer one. AlmaLinux 8 has glibc 2.28.
          - { platform: linux-x64, os: ubuntu-24.04, image: "almalinux:8" }
          - { platform: linux-arm64, os: ubuntu-24.04-arm, image: "almalinux:8" }
          - { platform: linux-x64-musl, os: ubuntu-24.04, image: "node:22-alpine3.20" }
          - { platform: linux-arm64-musl, os: ubuntu-24.04-arm, image: "node:22-alpine3.20" }
          - { platform: darwin-x64, os: macos-26-intel }
          - { platform: darwin-arm64, os: macos-26 }
          - { platform: win32-x64, os: windows-2025 }
          - { platform: win32-arm64, os: windows-11-arm }
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      # GitHub's own actions cannot run inside Alpine on Arm, so only the build goes into the container.
      - if: matrix.image
        run: docker run --rm -v "$PWD:/shinar" -w /shinar -e GITHUB_SERVER_URL -e GITHUB_REPOSITORY "$IMAGE" .github/build.sh
        env:
          IMAGE: ${{ matrix.image }}
      - if: ${{ !matrix.image }}
        uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - if: ${{ !matrix.image }}
        run: .github/build.sh
        env:
          MACOSX_DEPLOYMENT_TARGET: "11.0"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.platform }}
          path: dist/shinar-${{ matrix.platform }}-*.tgz
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@v6
      # Trusted publishing needs npm 11.5.1 or later, which Node 24 has.
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: rustup update stable && rustup default stable
      - name: Check that the tag is the version
        run: |
          test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
          grep -qx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: actions/download-artifact@v7
        with:
          path: dist/native
          merge-multiple: true
      - run: node xtask/release.js main dist
      - name: Publish to npm, the builds first
        run: for tarball in ./dist/native/*.tgz ./dist/*.tgz; do npm publish "$tarball"; done
      - id: crates
        uses: rust-lang/crates-io-auth-action@v1
      - run: cargo publish --locked --workspace --exclude shinar-node
        env:
          CARGO_REGISTRY_TOKEN: ${{ steps.crates.outputs.token }}
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes dist/*.tgz dist/native/*.tgz
        env:
          GH_TOKEN: ${{ github.token }}
