# GitHub runs this after each push. It fails only if a step that you have started is wrong.
# Your instructor marks your work separately.
name: check

on: push

permissions:
  contents: read

# A newer push makes an older run useless.
concurrency:
  group: check-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    container: rust:1
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: cargo xtask check
