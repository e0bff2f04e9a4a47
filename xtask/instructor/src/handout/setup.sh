#!/usr/bin/env bash
# Gradescope runs this once, to make its image. All that can be built ahead is built here.
set -euo pipefail
cd "$(dirname "$0")/kit"

if ! command -v cc >/dev/null || ! command -v curl >/dev/null; then
    apt-get update
    apt-get install --yes build-essential curl
fi
export PATH="$PATH:${HOME:-/root}/.cargo/bin"
if ! command -v cargo >/dev/null; then
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
fi

unset CARGO_TARGET_DIR
cargo build --locked --package instructor --target-dir target
# run_autograder gets another environment, in which rustup may not be found.
rustc --print sysroot >../sysroot
CARGO="$(cat ../sysroot)/bin/cargo" target/debug/instructor gradescope @OPTIONS@ --rubric ../rubric.toml
