# Save as .github/workflows/classroom.yml in the assignment's template repository, beside the kit.
# Put the grader's repository in place of OWNER/grader, and the students' file in place of sum.py.
name: Autograding Tests
on: [push, repository_dispatch]
permissions:
  actions: read
  checks: write
  contents: read
jobs:
  run-autograding-tests:
    if: github.actor != 'github-classroom[bot]'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: OWNER/grader@v0.1.0
      - id: samples
        uses: classroom-resources/autograding-command-grader@v1
        with:
          test-name: Visible tests
          command: grader run sum.py
          max-score: 1
      - uses: classroom-resources/autograding-grading-reporter@v1
        env:
          SAMPLES_RESULTS: ${{ steps.samples.outputs.result }}
        with:
          runners: samples
