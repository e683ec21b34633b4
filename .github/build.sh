#!/bin/sh
# Builds a release for this platform, tests it, and packs it into dist/. In a bare AlmaLinux or Alpine container, it
# first installs what it needs.
set -eu

# The profile that guides the build knows functions by their symbols, which change with the version of Rust.
rust=1.95.0

if [ -f /etc/almalinux-release ]; then
  dnf -y module enable nodejs:22
  dnf -y install gcc nodejs npm
elif [ -f /etc/alpine-release ]; then
  apk add --no-cache build-base curl
fi
if ! command -v rustup >/dev/null; then
  curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
  PATH="$HOME/.cargo/bin:$PATH"
fi
rustup toolchain install "$rust" --profile minimal
export RUSTUP_TOOLCHAIN="$rust"

npm ci
npm run build
# These tests use the build in js/. The line after them passes only if compiling gets its large stack.
node xtask/test.js packaging/package integrations/register syntax/
node -e 'require("./js").transformSync("[".repeat(19000) + "]".repeat(19000), { compact: true })'
node xtask/release.js native dist
