# First, in the repository's Settings > Pages, set Source to "GitHub Actions".
name: Publish the website

on:
  workflow_dispatch:
    inputs:
      edition:
        description: The folder or zip file in this repository that holds the notebooks
        default: lessons
        required: true

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: pyproject.toml
      - run: python -m pip install --prefer-binary ".[site]"
      - run: logit-lessons site "$RUNNER_TEMP/site" --from "$EDITION"
        env:
          EDITION: ${{ inputs.edition }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
