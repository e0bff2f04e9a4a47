#!/usr/bin/env bash
# Gradescope runs this on each submission, from /autograder. It always leaves a results.json.
set -uo pipefail

# Gradescope allows 10 minutes, unless you change that in its settings. Keep this a little lower.
seconds=570

root="$(cd "$(dirname "$0")" && pwd -P)"
[[ "$root" != */source ]] || root="$(dirname "$root")"
results="$root/results/results.json"

# Students read this text, so the grader's own error, which may name a hidden test, stays in the log.
not_graded() {
    local text="This submission was NOT graded: $1. The score of 0 is only what Gradescope requires. Tell your instructor."
    printf '{"score": 0, "output": "%s", "output_format": "text", "stdout_visibility": "hidden", "tests": []}\n' \
        "$text" >"$results.new" && mv -f "$results.new" "$results"
}

grade() (
    cd "$root/source/kit" && sysroot="$(cat ../sysroot)" || exit 127
    chmod go= "$root/results" "$root/submission" || exit
    unset CARGO_TARGET_DIR
    export CARGO="$sysroot/bin/cargo" RUSTC="$sysroot/bin/rustc"
    exec timeout --foreground --kill-after=10 "$seconds" target/debug/instructor gradescope @OPTIONS@ \
        --rubric ../rubric.toml --private "$root/source" --submission "$root/submission" --results "$results"
)

# This stays if the script itself is killed.
mkdir -p "$root/results"
not_graded "the autograder was stopped before it finished" || exit
grade
case $? in
0) ;;
124) not_graded "grading took more than $seconds seconds" ;;
126 | 127) not_graded "the autograder is not set up" ;;
137) not_graded "the grader was killed, perhaps for lack of memory or time" ;;
*) not_graded "the grader met an error" ;;
esac
# The result tells of any failure, so Gradescope has no reason to set it aside.
exit 0
