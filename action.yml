name: Stockade
description: Proves that a mod or a tile table keeps its building rules, plays a campaign on it, and uploads the findings.

inputs:
  path:
    description: The mod's folder, or a Roblox project or tile table. Leave it empty to only put stockade on the PATH.
    default: .
  arguments:
    description: More arguments for both commands, separated by spaces, such as --baseline MyMod/baseline.json.
    default: ""
  seconds:
    description: How long the campaign plays. With 0 there is none.
    default: "60"
  slowdown:
    description: >-
      On a pull request, by how many percent the scripts may do more work than in its base. It needs --game or --adapter among the
      arguments, or an engine. Leave it empty for no comparison.
    default: "5"
  engine:
    description: A command that starts your engine from the repository's top folder, to be timed in the base and in the pull request.
    default: ""
  upload:
    description: Whether the findings go to code scanning, which needs the permissions security-events and actions.
    default: "true"
  version:
    description: The tag of the release to use. By default it is the one that `uses` names.
    default: ""
  tarball:
    description: A tarball of Stockade on the runner, to use in place of a release.
    default: ""

runs:
  using: composite
  steps:
    # Within a step's own `with`, these two would name that step's action.
    - id: release
      shell: bash
      env:
        REPOSITORY: ${{ github.action_repository }}
        VERSION: ${{ inputs.version || github.action_ref }}
      run: printf 'repository=%s\nversion=%s\n' "$REPOSITORY" "$VERSION" >>"$GITHUB_OUTPUT"
    - if: inputs.tarball == ''
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/stockade
        key: stockade-${{ steps.release.outputs.version }}-${{ runner.os }}-${{ runner.arch }}
    - shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        REPOSITORY: ${{ steps.release.outputs.repository }}
        VERSION: ${{ steps.release.outputs.version }}
        TARBALL: ${{ inputs.tarball }}
      run: '"$GITHUB_ACTION_PATH/.github/action/get"'
    - if: inputs.path != ''
      shell: bash
      env:
        CONTENT: ${{ inputs.path }}
        ARGUMENTS: ${{ inputs.arguments }}
        CAMPAIGN_SECONDS: ${{ inputs.seconds }}
      run: '"$GITHUB_ACTION_PATH/.github/action/check"'
    - if: ${{ !cancelled() && github.event_name == 'pull_request' && inputs.slowdown != '' }}
      shell: bash
      env:
        BASE: ${{ github.event.pull_request.base.sha }}
        CONTENT: ${{ inputs.path }}
        ARGUMENTS: ${{ inputs.arguments }}
        ENGINE: ${{ inputs.engine }}
        SLOWDOWN: ${{ inputs.slowdown }}
      run: '"$GITHUB_ACTION_PATH/.github/action/perf"'
    - if: always() && inputs.upload == 'true' && hashFiles('stockade-results/check.sarif') != ''
      uses: github/codeql-action/upload-sarif@v4
      with: { sarif_file: stockade-results/check.sarif, category: stockade-check }
    - if: always() && inputs.upload == 'true' && hashFiles('stockade-results/fuzz.sarif') != ''
      uses: github/codeql-action/upload-sarif@v4
      with: { sarif_file: stockade-results/fuzz.sarif, category: stockade-fuzz }
