name: judge
description: Runs judge on the checked-out problems, and fails if a solution does
branding:
  icon: check-square
  color: green

inputs:
  args:
    description: The arguments of judge, quoted as in a shell. If empty, judge is only installed.
    default: run
  working-directory:
    description: The folder in which judge runs
    default: .
  version:
    description: >-
      The tag of a release, or `latest`. It defaults to the tag that the action is used at, and to
      `latest` if that is a branch or a commit.

runs:
  using: composite
  steps:
    - name: Install judge
      id: install
      shell: bash
      env:
        REPOSITORY: ${{ github.action_repository || github.repository }}
        VERSION: ${{ inputs.version || (startsWith(github.action_ref, 'v') && github.action_ref) || 'latest' }}
        JOB: ${{ github.job }} ${{ inputs.working-directory }} ${{ inputs.args }}
      run: |
        releases=$GITHUB_SERVER_URL/$REPOSITORY/releases
        url=$releases/download/$VERSION
        if [[ $VERSION == latest ]]; then url=$releases/latest/download; fi
        "$GITHUB_ACTION_PATH/scripts/install.sh" "$url" "$RUNNER_TEMP/judge-bin"
        echo "$RUNNER_TEMP/judge-bin" >>"$GITHUB_PATH"
        echo "JUDGE_CACHE_DIR=$RUNNER_TEMP/judge-cache" >>"$GITHUB_ENV"
        # A key cannot hold every character that the arguments can.
        echo "job=$(printf '%s' "$JOB" | cksum | cut -d ' ' -f 1)" >>"$GITHUB_OUTPUT"

    # A cache is never updated, so each run saves its own and starts from the newest.
    - name: Restore the build cache
      id: cache
      if: inputs.args != ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/judge-cache
        key: judge-${{ runner.os }}-${{ runner.arch }}-${{ steps.install.outputs.job }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: judge-${{ runner.os }}-${{ runner.arch }}-${{ steps.install.outputs.job }}-

    - name: Run judge
      if: inputs.args != ''
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGS: ${{ inputs.args }}
      run: |
        # xargs splits the words as a shell does, but runs no command that is among them.
        printf '%s' "$ARGS" | xargs printf '%s\0' >"$RUNNER_TEMP/judge-args"
        words=()
        while IFS= read -r -d '' word; do words+=("$word"); done <"$RUNNER_TEMP/judge-args"
        judge "${words[@]}"

    # The builds of a run that failed are just as useful to the next.
    - name: Save the build cache
      if: ${{ !cancelled() && steps.cache.outputs.cache-primary-key != '' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/judge-cache
        key: ${{ steps.cache.outputs.cache-primary-key }}
