# npm's trusted publishers name this file, so renaming it stops releases.
name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: read

jobs:
  checks:
    uses: ./.github/workflows/checks.yml
    with:
      all: true

  release:
    needs: checks
    if: ${{ !github.event.repository.fork }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
      pull-requests: write
      id-token: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      # Trusted publishing needs npm 11.5.1 or later, which comes with Node 24.
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm run build
      # While there are changesets, it keeps a pull request that versions them. Once that is merged, it publishes.
      # Version 2 of the action needs version 3 of changesets, which does not run on Node 20.
      - uses: changesets/action@v1.9.0
        with:
          version: npm run release:version
          publish: npm run release
          title: Version the packages
          commit: Version the packages
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_CONFIG_PROVENANCE: "true"
          # Only for a package's first version, which trusted publishing cannot create.
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
