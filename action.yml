name: Scratch Vault check
description: Fails if a pull request adds throwaway scripts, reports, logs, backups or other litter, and annotates each file.
branding:
  icon: archive
  color: gray-dark
inputs:
  base:
    description: The commit to compare with. By default the pull request's base, or what a push started from.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
runs:
  using: composite
  steps:
    - id: sources
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find Cargo.lock crates -type f -print0 | LC_ALL=C sort -z | xargs -0 cat | git hash-object --stdin)
        echo "hash=$hash" >> "$GITHUB_OUTPUT"
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/scratch-vault
        key: scratch-vault-${{ runner.os }}-${{ runner.arch }}-${{ steps.sources.outputs.hash }}
    - shell: bash
      # Through the environment, so that no input is ever read as shell code.
      env:
        BASE: ${{ inputs.base }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        SCRATCH_VAULT_BUILD_DIR: ${{ runner.temp }}/scratch-vault
      run: |
        # The first push of a branch starts from a commit id of zeros.
        [[ $BASE =~ ^0*$ ]] && BASE=origin/$DEFAULT_BRANCH
        "$GITHUB_ACTION_PATH/scripts/check-litter" --annotate "--base=$BASE"
