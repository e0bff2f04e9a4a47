#!/usr/bin/env bash
# Gradescope runs this once, to make its image. All that can be built ahead is built here.
set -euo pipefail
source="$(cd "$(dirname "$0")" && pwd -P)"
cd "$source/kit"

if ! command -v cc >/dev/null || ! command -v curl >/dev/null; then
    apt-get update
    apt-get install --yes build-essential curl
fi

# The version of Rust that made this autograder. Without Landlock the compiler does not run as
# root, so it must not be in root's home.
version=@RUST@
export PATH="$PATH:${HOME:-/root}/.cargo/bin"
rm -rf "$source/rust"
mkdir "$source/rust"
if [[ "$(rustc --version 2>/dev/null)" != "rustc $version "* ]]; then
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs |
        RUSTUP_HOME="$source/rust" CARGO_HOME="$source/rust/cargo" \
            sh -s -- -y --no-modify-path --profile minimal --default-toolchain "$version"
    sysroot="$(echo "$source"/rust/toolchains/*)"
else
    sysroot="$(rustc --print sysroot)"
    if [[ "$sysroot" == "${HOME:-/root}"/* ]]; then
        cp -R "$sysroot/bin" "$sysroot/lib" "$source/rust"
        sysroot="$source/rust"
    fi
fi
chmod -R a+rX "$source/rust"
# run_autograder gets another environment.
echo "$sysroot" >../sysroot

unset CARGO_TARGET_DIR
umask 077
export CARGO="$sysroot/bin/cargo" RUSTC="$sysroot/bin/rustc"
"$CARGO" build --locked --package instructor --target-dir target
target/debug/instructor gradescope @OPTIONS@ --rubric ../rubric.toml --private "$source"
