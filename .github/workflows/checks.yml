name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  schedule:
    - cron: "17 4 * * 1" # weekly, to meet a dependency's new release before a class does

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    name: Every check, on Linux
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the upgrade test runs the earlier releases
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: pyproject.toml
      - run: .ci/run
        env:
          CHROMIUM: google-chrome
          TORCH_INDEX: https://download.pytorch.org/whl/cpu
          # A weekly run, or one started by hand, opens every notebook in the browser, not only the sample.
          PYTEST_ADDOPTS: ${{ contains('schedule workflow_dispatch', github.event_name) && '--every-notebook' || '' }}

  other-systems:
    name: Tests without a browser, on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: pyproject.toml
      - run: python -m pip install --prefer-binary -e ".[dev]"
      - run: python -m pytest --ignore tests/browser
