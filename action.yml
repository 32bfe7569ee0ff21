name: harness-lint
description: Lint the files that steer AI coding agents, and show the findings on their lines.
branding:
  icon: check-circle
  color: blue

inputs:
  paths:
    description: The files and folders to report on, one on each line. By default, the working directory.
    default: ""
  working-directory:
    description: The folder that `paths`, `sarif-file` and `enforce` start from.
    default: .
  fail-on:
    description: The least severity that fails the step (error, warning or info). By default, as the config says.
    default: ""
  select:
    description: Run only these rules. Separate the codes with commas or spaces.
    default: ""
  ignore:
    description: Do not run these rules.
    default: ""
  sarif-file:
    description: Also write a SARIF report to this file.
    default: ""
  enforce:
    description: A file with a company's rules, which nothing in the repository can switch off.
    default: ""
  review-fail-on:
    description: Fail the step if a pull request's review lists something as `widened`, or with `changed` anything at all.
    default: ""
  token:
    description: Used only to fetch a pull request's base, if the checkout lacks it and kept no credentials.
    default: ${{ github.token }}
  additional-dependencies:
    description: The packages that the config's `plugins` names, as pip takes them, one on each line.
    default: ""

outputs:
  errors:
    description: The number of errors.
    value: ${{ steps.lint.outputs.errors }}
  warnings:
    description: The number of warnings.
    value: ${{ steps.lint.outputs.warnings }}
  infos:
    description: The number of info findings.
    value: ${{ steps.lint.outputs.infos }}
  sarif-file:
    description: The absolute path of the SARIF report, if one was asked for.
    value: ${{ steps.lint.outputs.sarif-file }}

runs:
  using: composite
  steps:
    - name: Lint
      id: lint
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SELECT: ${{ inputs.select }}
        INPUT_IGNORE: ${{ inputs.ignore }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_ENFORCE: ${{ inputs.enforce }}
        INPUT_REVIEW_FAIL_ON: ${{ inputs.review-fail-on }}
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_ADDITIONAL_DEPENDENCIES: ${{ inputs.additional-dependencies }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action"
