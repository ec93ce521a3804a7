name: Set up the grader
description: Puts the grader, at the ref that this action is pinned to, on the PATH. It is built once, then cached.

runs:
  using: composite
  steps:
    - name: Identify the sources and the system
      id: identity
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find . \( -name .git -o -path ./build \) -prune -o -type f -print0 | LC_ALL=C sort -z |
          xargs -0 sha256sum /etc/os-release | sha256sum)
        echo "key=installed-grader-$(uname -m)-${digest%% *}" >> "$GITHUB_OUTPUT"

    - uses: actions/cache/restore@v4
      id: restore
      with:
        path: ${{ runner.temp }}/installed-grader
        key: ${{ steps.identity.outputs.key }}

    - name: Build
      if: steps.restore.outputs.cache-hit != 'true'
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/scripts/package" "$RUNNER_TEMP/grader-packages"
        mkdir -p "$RUNNER_TEMP/installed-grader"
        tar -xf "$RUNNER_TEMP"/grader-packages/*.tar.gz -C "$RUNNER_TEMP/installed-grader" --strip-components=1

    # At once, since a job that fails on a verdict would otherwise save nothing.
    - uses: actions/cache/save@v4
      if: steps.restore.outputs.cache-hit != 'true'
      with:
        path: ${{ runner.temp }}/installed-grader
        key: ${{ steps.identity.outputs.key }}

    - name: Add it to the PATH
      shell: bash
      run: echo "$RUNNER_TEMP/installed-grader/bin" >> "$GITHUB_PATH"
