name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # The oldest system that builds the grader, so that the tarball runs on the most.
    container:
      image: debian:bookworm
      options: --init
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: scripts/package dist
      - name: Run the tarball from another folder
        run: |
          mkdir /opt/grader /tmp/contest
          tar -xf dist/*.tar.gz -C /opt/grader --strip-components=1
          cd /tmp/contest
          test "$(/opt/grader/bin/grader --version)" = "grader ${GITHUB_REF_NAME#v}"
          /opt/grader/bin/grader new sum
          /opt/grader/bin/grader run
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist

  publish:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload --clobber "$GITHUB_REF_NAME" ./*.tar.gz ./*.deb
