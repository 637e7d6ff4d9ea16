# Tries this repository's own action on the manual's sample files.
name: Action
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  sample:
    runs-on: ubuntu-latest
    steps:
    - uses: actions/checkout@v5
    - uses: ./
      with:
        paths: docs/cluster/nodes
        flags: --strict
