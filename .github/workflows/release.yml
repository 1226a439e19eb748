name: Release

# A tag gets a draft release. A run started by hand only keeps the archives as artifacts.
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
          # A binary needs a C library at least as new as the one that it was built with.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, ending: .exe }
          - { os: macos-latest, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    env:
      BINARY: target/${{ matrix.target }}/release/nearmiss${{ matrix.ending }}
      NAME: nearmiss-${{ matrix.target }}
      # Where copied links lead, unless the player says otherwise.
      NEARMISS_SITE: https://${{ github.repository_owner }}.github.io/${{ github.event.repository.name }}/
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95 --profile minimal --target ${{ matrix.target }} && rustup default 1.95
      - run: cargo build --release --locked --target ${{ matrix.target }}
      - name: Play a fight
        run: '"$BINARY" run crossroads --seed 7'
      - name: Pack
        run: |
          mkdir "$NAME" archives
          cp -R "$BINARY" README.md LICENSE-APACHE LICENSE-MIT docs schema "$NAME"
          .github/font-licenses "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "archives/$NAME.zip" "$NAME"
          else
            tar -czf "archives/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.NAME }}
          path: archives

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: archives
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" archives/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
