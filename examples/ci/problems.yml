name: Problems
on: [push, pull_request]
permissions:
  contents: read
jobs:
  judge:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: OWNER/grader@v0.1.0
      - uses: actions/cache/restore@v4
        with:
          path: ~/.cache/grader
          key: grader-${{ github.sha }}
          restore-keys: grader-
      - run: grader run --json report.json --html report.html
      - run: grader verify --strict
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() }}
        with:
          path: ~/.cache/grader
          key: grader-${{ github.sha }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: reports
          path: report.*
