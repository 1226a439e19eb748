name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --component clippy,rustfmt && rustup default stable
      - name: Keep Bevy built until the compiler or a dependency changes
        id: compiler
        run: echo "version=$(rustc --version | cut -d ' ' -f 2)" >> "$GITHUB_OUTPUT"
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/nearmiss-target
            ~/.cargo/registry
          key: ${{ runner.os }}-${{ steps.compiler.outputs.version }}-${{ hashFiles('Cargo.lock') }}
      - run: .ci/run
