name: Review

on:
  pull_request:

permissions:
  contents: read

jobs:
  review:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # translations are judged from the whole history
          persist-credentials: false
      - uses: astral-sh/setup-uv@v10.0.1
        with:
          python-version: "3.15"
          activate-environment: true
      - run: uv pip install -r requirements.txt
      - run: recounted build --strict
      # Each of these runs even if an earlier step failed, since that is when a reviewer most wants it.
      - if: ${{ !cancelled() }}
        run: python -m pytest --quoted || [ $? = 5 ] # 5 means that there are no tests
      - if: ${{ !cancelled() }}
        run: recounted diff --markdown HEAD^1 >> "$GITHUB_STEP_SUMMARY" # HEAD merges the request into its base
      - if: ${{ !cancelled() }}
        run: recounted translations --markdown >> "$GITHUB_STEP_SUMMARY"
