# Tests every push on three systems. A tag such as v1.2.3 also gets a release with the portable builds.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # .ci/run installs from this clone, which pip can't do if it is shallow
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install -e ".[dev]"
      - run: python -m pytest -n auto -m ""

  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      # A build made with conda-forge's Python runs on a much older glibc than the runner's.
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v3
      - if: runner.os == 'Linux'
        run: |
          micromamba create --yes --quiet --prefix "$RUNNER_TEMP/python" --channel conda-forge python=3.14 pip
          echo "$RUNNER_TEMP/python/bin" >>"$GITHUB_PATH"
      - run: python -m pip install -e ".[dev,portable]"
      - run: python -m scripts.build_portable
      - run: python -m pytest tests/portable
        env:
          MEIRO_TEST_PORTABLE: "1"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/meiro-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [linux, others, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Check that the tag names the version that was built
        run: ls "dist/meiro-${GITHUB_REF_NAME#v}"-*
      - name: Attach the builds
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
