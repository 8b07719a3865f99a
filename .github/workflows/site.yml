# Publishes the site to GitHub Pages, only when it is started by hand. See docs/sharing.md.
name: Site

on:
  workflow_dispatch:
    inputs:
      lang:
        description: The language
        type: choice
        options: [en, ja]
      from:
        description: The first day, such as 2030-01-31. If empty, a week ago.

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install -r requirements.txt
      - run: python main.py site _site --lang "$SITE_LANG" ${FIRST_DAY:+--from "$FIRST_DAY"}
        env:
          SITE_LANG: ${{ inputs.lang }}
          FIRST_DAY: ${{ inputs.from }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: _site
      - id: deployment
        uses: actions/deploy-pages@v4
