name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

env:
  KIND_SHARDS: 2
  STANDSTILL_NODE_IMAGE: published

jobs:
  check:
    name: Lints, tests and docs
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - uses: actions/cache@v4
        with:
          path: ~/.cache/standstill
          key: downloads-check-${{ hashFiles('versions.yaml') }}
      - run: cargo fmt --all --check
      - run: cargo clippy --workspace --all-targets --locked -- -D warnings
      - run: cargo xtask lint
      - run: cargo test --workspace --locked
      - run: cargo xtask docs --check

  plan:
    name: Build and plan
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    outputs:
      jobs: ${{ steps.matrix.outputs.jobs }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - run: cargo build --release --locked
      - uses: actions/upload-artifact@v4
        with:
          name: standstill
          path: target/release/standstill
          retention-days: 7
      - name: Make the matrix from versions.yaml
        id: matrix
        run: |
          kind=$(yq .kind.version versions.yaml)
          jobs=$(target/release/standstill list --json |
            jq --compact-output --arg kind "$kind" --argjson shards "$KIND_SHARDS" --from-file .github/matrix.jq)
          echo "jobs=$jobs" >> "$GITHUB_OUTPUT"

  scenarios:
    name: ${{ matrix.version }} on ${{ matrix.backend }} (${{ matrix.shard }}/${{ matrix.shards }})
    needs: plan
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include: ${{ fromJSON(needs.plan.outputs.jobs) }}
    env:
      STANDSTILL_K8S: ${{ matrix.version }}
      STANDSTILL_BACKEND: ${{ matrix.backend }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: standstill
          path: bin
      - uses: actions/cache@v4
        with:
          path: ~/.cache/standstill
          key: downloads-${{ matrix.version }}-${{ matrix.backend }}-${{ hashFiles('versions.yaml') }}
      - name: Install a newer kind than the pinned one
        if: matrix.kind
        uses: helm/kind-action@v1
        with:
          install_only: true
          version: v${{ matrix.kind }}
      # A version without goldens is blessed, which still checks every expectation.
      - name: Run the scenarios
        env:
          SHARD: ${{ matrix.shard }}/${{ matrix.shards }}
          BLESS: ${{ !matrix.recorded && 'yes' || '' }}
        run: |
          chmod +x bin/standstill
          bin/standstill run --shard "$SHARD" ${BLESS:+--bless} \
            --junit reports/junit.xml --json reports/run.json --html reports/run.html
      - name: Upload the reports
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: reports-${{ matrix.version }}-${{ matrix.backend }}-${{ matrix.shard }}
          path: reports
          overwrite: true
      - name: Upload the new goldens
        if: ${{ !cancelled() && !matrix.recorded }}
        uses: actions/upload-artifact@v4
        with:
          name: goldens-${{ matrix.version }}-${{ matrix.backend }}-${{ matrix.shard }}
          path: expected/${{ matrix.version }}
          overwrite: true
