#!/usr/bin/env bash
# One campaign across a Slurm job array. Each task takes its shard from the array, and all the cores that it is given.
#
#   sbatch --array=0-15 --cpus-per-task=8 campaign.sbatch OUT MyMod --runs 100000000
#   sbatch --array=3 --cpus-per-task=8 campaign.sbatch OUT MyMod --runs 100000000    (one task again)
#   stockade merge OUT/shard-* --out OUT/merged
#
#SBATCH --job-name=stockade
#SBATCH --array=0-3
# Half a minute before the time limit, a task is asked to stop and write what it has found.
#SBATCH --signal=B:TERM@30
set -euo pipefail

out=${1:?usage: sbatch campaign.sbatch OUT [ARGUMENTS OF stockade fuzz...]}
shift

# Slurm tells a task that is run again only of its new array, so the first array is kept beside the shards.
array=$out/array
task=${SLURM_ARRAY_TASK_ID:?}
layout="${SLURM_ARRAY_TASK_MIN:-0} ${SLURM_ARRAY_TASK_STEP:-1} $SLURM_ARRAY_TASK_COUNT"
arguments=$(printf '%q ' "$@")
if [[ -f $array && $(tail -n +2 "$array") == "$arguments" ]]; then
    read -r first step count <"$array"
    ((count < SLURM_ARRAY_TASK_COUNT)) || layout="$first $step $count"
fi
mkdir -p "$out"
printf '%s\n%s\n' "$layout" "$arguments" >"$array.$task"
mv "$array.$task" "$array"

read -r SLURM_ARRAY_TASK_MIN SLURM_ARRAY_TASK_STEP SLURM_ARRAY_TASK_COUNT <<<"$layout"
export SLURM_ARRAY_TASK_MIN SLURM_ARRAY_TASK_STEP SLURM_ARRAY_TASK_COUNT
exec "${STOCKADE:-stockade}" fuzz "$@" --out "$out/shard-$task"
