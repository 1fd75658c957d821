#!/usr/bin/env bash
# One campaign across a Slurm job array. Each task takes its shard from the array, and all the cores that it is given.
#
#   sbatch --array=0-15 --cpus-per-task=8 campaign.sbatch OUT MyMod --runs 100000000
#   stockade merge OUT/shard-* --out OUT/merged
#
#SBATCH --job-name=stockade
#SBATCH --array=0-3
# Half a minute before the time limit, a task is asked to stop and write what it has found.
#SBATCH --signal=B:TERM@30
set -euo pipefail

out=${1:?usage: sbatch campaign.sbatch OUT [ARGUMENTS OF stockade fuzz...]}
shift
exec "${STOCKADE:-stockade}" fuzz "$@" --out "$out/shard-$SLURM_ARRAY_TASK_ID"
