name: Checks

on:
  pull_request:
  workflow_call:
    inputs:
      all:
        description: Also run the slow suites, on Linux
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  checks:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15]
    runs-on: ${{ matrix.os }}
    # macOS fails a pull request, but does not hold up a release while the README calls it untested.
    continue-on-error: ${{ matrix.os == 'macos-15' && inputs.all == true }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # The oldest supported Node. The script fetches Node 24 itself.
      - uses: actions/setup-node@v7
        with:
          node-version: 20
          package-manager-cache: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      # As root, because it installs system packages and makes namespaces.
      - if: runner.os == 'Linux'
        run: sudo --set-home env "PATH=$HOME/micromamba-bin:$PATH" CI=true bash .ci/run ${{ inputs.all && '--all' || '' }}
      - if: runner.os == 'macOS'
        run: PATH=$HOME/micromamba-bin:$PATH bash .ci/run
        env:
          CHROMIUM: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
