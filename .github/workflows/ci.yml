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

# A fixed version, so that a new lint cannot fail a change that has nothing to do with it.
env:
  RUST: "1.95"

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUST" --profile minimal --component clippy,rustfmt && rustup default "$RUST"
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cache/nearmiss-target
            ~/.cargo/registry
          key: ${{ runner.os }}-${{ env.RUST }}-${{ hashFiles('Cargo.lock') }}
      - run: .ci/run
