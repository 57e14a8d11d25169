name: blitbench
description: Verify, benchmark or gate sprite-blit kernels, or merge results into one report

inputs:
  task:
    description: verify, bench, gate or report
    default: bench
  kernels:
    description: Your kernel files, one on each line. Without any, the built-in kernels are used
    default: ''
  sprites:
    description: PNG files or folders, one on each line
    default: ''
  filter:
    description: A glob that chooses workloads, such as masked/*
    default: ''
  shard:
    description: For bench, this job's share of the workloads, such as 2/4
    default: 1/1
  label:
    description: The machine's name in reports. The default is its architecture
    default: ''
  base:
    description: For gate, the revision to compare the checkout with
    default: ${{ github.event.pull_request.base.sha || github.event.before }}
  threshold:
    description: For gate, the slowdown that fails, in per cent
    default: '2'
  options:
    description: Further options for blitbench, one on each line, such as --seed=7
    default: ''
  folder:
    description: Where results are written, and where report reads them
    default: blitbench-results

runs:
  using: composite
  steps:
    # Inputs travel as variables, so that none is ever read as shell code.
    - run: '"$GITHUB_ACTION_PATH/../../../scripts/action"'
      shell: bash
      env:
        BLITBENCH_BUILD: ${{ runner.temp }}/blitbench-build
        INPUT_TASK: ${{ inputs.task }}
        INPUT_KERNELS: ${{ inputs.kernels }}
        INPUT_SPRITES: ${{ inputs.sprites }}
        INPUT_FILTER: ${{ inputs.filter }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_LABEL: ${{ inputs.label }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_THRESHOLD: ${{ inputs.threshold }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_FOLDER: ${{ inputs.folder }}
