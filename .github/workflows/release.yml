name: Release

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: release

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  # With changesets waiting, this keeps a pull request that versions the packages. With none, it
  # publishes what the registry lacks.
  release:
    needs: ci
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write
      pull-requests: write
      # For npm's trusted publishing, which needs no token.
      id-token: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: ./.github/actions/setup
        with:
          node-version: "24"
      # Version 2 of this action needs changesets 3, which does not run on Node 20.
      - uses: changesets/action@v1
        with:
          version: npm run release:version
          publish: npm run release:publish
          commit: Version the packages
          title: Version the packages
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          # Without the two addresses, the Python package is not uploaded.
          TWINE_REPOSITORY_URL: ${{ vars.TWINE_REPOSITORY_URL }}
          PYTHON_INDEX_URL: ${{ vars.PYTHON_INDEX_URL }}
          TWINE_USERNAME: __token__
          TWINE_PASSWORD: ${{ secrets.TWINE_PASSWORD }}
