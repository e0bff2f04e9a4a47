name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      # A fixed version, so that a new clippy lint cannot fail an unrelated change.
      - run: rustup toolchain install 1.95.0 --profile minimal --component rustfmt,clippy --no-self-update
      - run: rustup override set 1.95.0
      # For the book's tests, which use the Chrome that the runner has.
      - uses: actions/setup-node@v4
        if: runner.os == 'Linux'
        with:
          node-version: 20
      - run: bash .ci/run
        shell: bash

  oldest-rust:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.89.0 --profile minimal --no-self-update
      - run: cargo +1.89.0 test
      - run: cargo +1.89.0 xtask verify
