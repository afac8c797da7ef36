name: Tests

on:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v10.0.1
        with:
          python-version: "3.15"
          activate-environment: true
      - run: uv pip install -c constraints.txt -e ".[test,lint]"
      - run: ruff check . && ruff format --check . && .ci/imports && .ci/types
      - run: python -m pytest -n auto --quoted-fail-under=100

  review:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: astral-sh/setup-uv@v10.0.1
        with:
          python-version: "3.15"
          activate-environment: true
      - run: uv pip install -c constraints.txt -e .
      - run: recounted diff --markdown HEAD^1 >> "$GITHUB_STEP_SUMMARY"
      - run: recounted translations --markdown >> "$GITHUB_STEP_SUMMARY"

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v10.0.1
        with:
          python-version: "3.15"
          activate-environment: true
      - run: uv pip install -c constraints.txt -e ".[test]"
      - run: python build.py --strict
      - run: python -m pytest -n auto tests/generator
