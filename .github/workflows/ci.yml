name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    name: ${{ matrix.name }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: tests, command: .ci/run }
          - { name: packages, command: scripts/dist out/packages }
    steps:
      - name: Install Git
        run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git zstd
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache
          key: ${{ matrix.name }}-${{ github.sha }}
          restore-keys: ${{ matrix.name }}-
      - if: matrix.name == 'tests'
        uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: ${{ matrix.command }}
      - if: matrix.name == 'packages'
        uses: actions/upload-artifact@v4
        with:
          name: packages
          path: out/packages
          if-no-files-found: error
