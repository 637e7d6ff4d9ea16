name: config-lint
description: Checks the settings of Kubernetes components in a repository, and annotates the lines that are wrong.
branding:
  icon: check-circle
  color: blue

inputs:
  paths:
    description: The files and folders to check, one on each line.
    default: .
  command:
    description: check or upgrade.
    default: check
  flags:
    description: Further flags, with spaces between them, such as "--strict --kubernetes-version 1.35".
    default: ""

runs:
  using: composite
  steps:
  - id: source
    shell: bash
    run: '"$GITHUB_ACTION_PATH/scripts/action" identify'
  - id: cache
    uses: actions/cache/restore@v5
    with:
      path: ${{ runner.temp }}/config-lint
      key: config-lint-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}
  - if: steps.cache.outputs.cache-hit != 'true' && steps.source.outputs.has-go != 'true'
    uses: actions/setup-go@v6
    with:
      go-version-file: ${{ github.action_path }}/go.mod
      cache: false
  - if: steps.cache.outputs.cache-hit != 'true'
    shell: bash
    run: '"$GITHUB_ACTION_PATH/scripts/action" build'
  # It is saved before the check, since a job that fails saves nothing at its end.
  - if: steps.cache.outputs.cache-hit != 'true'
    uses: actions/cache/save@v5
    with:
      path: ${{ runner.temp }}/config-lint
      key: ${{ steps.cache.outputs.cache-primary-key }}
  - shell: bash
    run: '"$GITHUB_ACTION_PATH/scripts/action" run'
    # As variables, the inputs stay text. Written into the command, they would be run by the shell.
    env:
      LINT_PATHS: ${{ inputs.paths }}
      LINT_COMMAND: ${{ inputs.command }}
      LINT_FLAGS: ${{ inputs.flags }}
