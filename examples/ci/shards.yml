name: Problems in shards
on: [push, pull_request]
permissions:
  contents: read
jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: OWNER/grader@v0.1.0
      - uses: actions/cache/restore@v4
        with:
          path: ~/.cache/grader
          key: grader-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: grader-${{ matrix.shard }}-
      - run: grader run --shard ${{ matrix.shard }}/4 --json part-${{ matrix.shard }}.json
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() }}
        with:
          path: ~/.cache/grader
          key: grader-${{ matrix.shard }}-${{ github.sha }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: part-${{ matrix.shard }}
          path: part-${{ matrix.shard }}.json

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/grader@v0.1.0
      - uses: actions/download-artifact@v4
        with:
          pattern: part-*
          merge-multiple: true
      - run: grader merge part-*.json --json report.json --html report.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: reports
          path: report.*
