name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      # Debian 12, since the committed SPIR-V is compared with its glslang's.
      image: golang:1.26-bookworm
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # The runner's user owns the checkout, and the container's root clones it.
      - run: chown -R root .
      - run: bash .ci/run
