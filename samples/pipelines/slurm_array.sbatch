#!/bin/bash
# Bakes recipes as a Slurm job array, one slice to each task:
#
#   sbatch --array=1-20 --cpus-per-task=8 slurm_array.sbatch RECIPES OUT [batch flags]
#
# RECIPES is a folder or a list file. Every node must see it, OUT and the program, which is
# `shatter` unless $SHATTER names another. A task that is requeued goes on where it stopped, and so
# does the whole array if it is submitted again. To run only some tasks again, such as --array=7,
# submit them from the same folder: the first array leaves its range there, in shatter-*.range.
#
#SBATCH --job-name=shatter
#SBATCH --output=shatter-%A_%a.log
#SBATCH --requeue
set -euo pipefail

usage="usage: sbatch --array=1-N slurm_array.sbatch RECIPES OUT [batch flags]"
recipes=${1:?$usage}
out=${2:?$usage}
shift 2

task=${SLURM_ARRAY_TASK_ID:?$usage}
first=$SLURM_ARRAY_TASK_MIN
last=$SLURM_ARRAY_TASK_MAX
count=$SLURM_ARRAY_TASK_COUNT
record=shatter-$(printf '%s\n' "${recipes%/}" "${out%/}" | cksum | cut -d ' ' -f 1).range
known_first=0 known_last=-1
if [[ -s $record ]]; then read -r known_first known_last <"$record"; fi

# Slurm tells a task only of its own array. One that counts from 0 or 1 is a whole batch, and any
# other within the earlier range is a part of that one.
has_gaps=$((last - first + 1 != count))
is_whole=$((!has_gaps && first <= 1 && count > 1))
if ((!is_whole && first >= known_first && last <= known_last)); then
  first=$known_first
  last=$known_last
elif ((has_gaps || (count == 1 && first > 1))); then
  echo "error: no earlier array from this folder had task $task, so its slice is unknown;" \
    "submit the whole range, such as 1-20, which skips what is done" >&2
  exit 2
elif ! { echo "$first $last" >"$record.$task" && mv "$record.$task" "$record"; }; then
  echo "warning: cannot write $record, so single tasks cannot be submitted again" >&2
fi

exec "${SHATTER:-shatter}" batch "$recipes" --out "$out" \
  --slice "$((task - first + 1))/$((last - first + 1))" --threads "${SLURM_CPUS_PER_TASK:-1}" "$@"
