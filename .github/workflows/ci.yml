name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # Fixes the versions of clang-format and clang-tidy, whose findings differ between releases.
    container:
      image: debian:bookworm
      options: --init
    env:
      CMAKE_CXX_COMPILER_LAUNCHER: ccache
      CCACHE_DEPEND: 1
      CCACHE_SLOPPINESS: pch_defines,time_macros
    steps:
      - name: Install git
        run: |
          apt-get -qq update
          apt-get -qq install -y --no-install-recommends ca-certificates ccache git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/grader
            ~/.cache/ccache
          key: grader-${{ github.sha }}
          restore-keys: grader-

      - name: Build
        id: build
        run: scripts/build --tests -DGRADER_WERROR=ON
      - name: Lint
        run: scripts/lint --alone
      - name: Unit tests under sanitizers
        run: scripts/sanitize
      - name: Test
        run: ALL_EXPORTS=1 scripts/test
      - name: Verify the problems
        run: scripts/grader verify --strict
      - name: Judge the solutions
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: |
          mkdir -p build/reports
          scripts/grader run --json build/reports/report.json --junit build/reports/junit.xml \
            --markdown build/reports/report.md --csv build/reports/scores.csv --html build/reports/report.html
      - name: Stress
        run: scripts/grader stress --seed 1 --cases 300
      - name: Harden
        run: scripts/grader harden --problem library2 --time 15

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: reports
          path: build/reports

  # New compilers and libraries, with each file compiled on its own so that a missing include shows.
  current:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - {image: "debian:trixie", compiler: g++, package: g++}
          - {image: "debian:testing", compiler: g++, package: g++}
          - {image: "debian:testing", compiler: clang++, package: clang}
    container:
      image: ${{ matrix.image }}
      options: --init
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: apt-get -qq update && apt-get -qq install -y --no-install-recommends ${{ matrix.package }} libgtest-dev python3-pytest
      - run: scripts/build -DCMAKE_CXX_COMPILER=${{ matrix.compiler }} -DGRADER_UNITY=OFF
      - run: cmake --build build && ctest --test-dir build --output-on-failure --no-tests=error -R '^(unit|run|stress)$'
      - run: scripts/grader run --problem library2

  action:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: ./
      - run: grader run --problem library2
