#!/bin/bash
# Bakes recipes as a Slurm job array, one slice to each task:
#
#   sbatch --array=1-20 --cpus-per-task=8 slurm_array.sbatch RECIPES OUT [batch flags]
#
# RECIPES is a folder or a list file. Every node must see it, OUT and the program, which is
# `shatter` unless $SHATTER names another. A task that is requeued goes on where it stopped, and so
# does the whole array if it is submitted again.
#
#SBATCH --job-name=shatter
#SBATCH --output=shatter-%A_%a.log
#SBATCH --requeue
set -euo pipefail

usage="usage: sbatch --array=1-N slurm_array.sbatch RECIPES OUT [batch flags]"
recipes=${1:?$usage}
out=${2:?$usage}
shift 2

first=${SLURM_ARRAY_TASK_MIN:?$usage}
count=$SLURM_ARRAY_TASK_COUNT
if ((SLURM_ARRAY_TASK_MAX - first + 1 != count)); then
  echo "error: the array must be one range with no gaps, such as 1-20" >&2
  exit 2
fi

exec "${SHATTER:-shatter}" batch "$recipes" --out "$out" \
  --slice "$((SLURM_ARRAY_TASK_ID - first + 1))/$count" --threads "${SLURM_CPUS_PER_TASK:-1}" "$@"
