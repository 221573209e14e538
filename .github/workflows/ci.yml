name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - uses: actions/setup-dotnet@v6
        with:
          # global.json makes dotnet choose this one, of those that the runner has.
          dotnet-version: "8.0"
      - uses: mamba-org/setup-micromamba@v3
      # Lints and the snapshot of the Rust surface are settled for this version.
      - run: rustup default 1.95
      - run: .ci/run
