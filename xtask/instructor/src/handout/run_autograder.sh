#!/usr/bin/env bash
# Gradescope runs this on each submission, from /autograder.
set -euo pipefail
root="$(cd "$(dirname "$0")" && pwd)"
[ -d "$root/source" ] || root="$(dirname "$root")"
cd "$root/source/kit"

unset CARGO_TARGET_DIR
CARGO="$(cat ../sysroot)/bin/cargo" exec target/debug/instructor gradescope @OPTIONS@ \
    --rubric ../rubric.toml --submission "$root/submission" --results "$root/results/results.json"
