name: standstill

on:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  scenarios:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      SUITE: SUITE_FOLDER
      # A repository variable: the git URL that you installed standstill from.
      STANDSTILL_GIT: ${{ vars.STANDSTILL_GIT }}
    steps:
      - uses: actions/checkout@v5
      - id: cache
        uses: actions/cache@v4
        with:
          key: standstill-STANDSTILL_RELEASE
          path: |
            ~/.cargo/bin/standstill
            ~/.cache/standstill/packages
      - if: steps.cache.outputs.cache-hit != 'true'
        run: rustup update stable && cargo install --locked --git "${STANDSTILL_GIT:?set the repository variable STANDSTILL_GIT}" standstill
      - run: standstill run --dir "$SUITE" --k8s all --junit report.xml --html report.html
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: standstill-report
          path: report.*
