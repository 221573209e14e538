# Builds every package for a tag, and leaves them as this run's artifacts. It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, platforms: linux-x86_64 }
          - { os: ubuntu-24.04-arm, platforms: linux-arm64 }
          - { os: ubuntu-24.04, platforms: android-arm64 android-armv7 android-x86_64 }
          - { os: windows-latest, platforms: windows-x86_64 }
          - { os: macos-latest, platforms: macos ios ios-simulator }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: rustup default 1.95
      - run: python scripts/package --tag "$GITHUB_REF_NAME" ${{ matrix.platforms }}
      - uses: actions/upload-artifact@v7
        with:
          name: native-${{ strategy.job-index }}
          path: target/package/native
          if-no-files-found: error

  engines:
    needs: native
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          pattern: native-*
          merge-multiple: true
          path: target/package/native
      - run: python3 scripts/package --pack
      - uses: actions/upload-artifact@v7
        with:
          name: c-and-engines
          path: target/package/out
          if-no-files-found: error

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: "2_28"
      - name: Play a game with the wheel
        run: |
          python -m pip install dist/*.whl
          python -I bindings/python/examples/play.py
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.os }}
          path: dist
          if-no-files-found: error

  portable:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          package-manager-cache: false
      - run: rustup default 1.95
      - run: scripts/package-portable dist
      - uses: actions/upload-artifact@v7
        with:
          name: npm-page-and-sources
          path: dist
          if-no-files-found: error
