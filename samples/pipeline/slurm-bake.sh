#!/usr/bin/env bash
# Bakes one level on a Slurm cluster: a job array bakes the shards, and a job that waits for it merges them.
#
#   slurm-bake.sh [--SBATCH-OPTION=VALUE...] SHARDS LEVEL OUT.bricks [BAKE-OPTION...]
#   slurm-bake.sh --partition=build --cpus-per-task=8 16 town.level.json out/town.bricks --cache /shared/cache
#
# Every node must see the program, the level and the output's folder at the paths that they have here. BRICKYARD names
# the program, if it is not on the PATH. The script waits, prints what the jobs said, and ends with the merge's status.
set -euo pipefail

# Slurm runs a copy of this script for each job, with one of these two words first.
case ${1-} in
  shard-job)
    program=$2 work=$3 count=$4 number=$SLURM_ARRAY_TASK_ID
    exec "$program" bake --threads "$SLURM_CPUS_ON_NODE" --shard "$number/$count" -o "$work/$number.shard" "${@:5}"
    ;;
  merge-job)
    program=$2 work=$3 output=$4
    shopt -s nullglob
    shards=("$work"/*.shard)
    if ((${#shards[@]} == 0)); then
      echo "error: no shard was baked" >&2
      exit 2
    fi
    exec "$program" merge --threads "$SLURM_CPUS_ON_NODE" -o "$output" "${@:5}" -- "${shards[@]}"
    ;;
esac

die() {
  echo "slurm-bake.sh: $1" >&2
  exit 2
}

sbatch=(sbatch --parsable)
while [[ ${1-} == -* ]]; do
  sbatch+=("$1")
  shift
done
[[ $# -ge 3 && $1 =~ ^[1-9][0-9]*$ ]] ||
  die "usage: slurm-bake.sh [--SBATCH-OPTION=VALUE...] SHARDS LEVEL OUT.bricks [BAKE-OPTION...]"
count=$1 level=$2 output=$3
program=$(command -v "${BRICKYARD:-brickyard}") || die "${BRICKYARD:-brickyard} is not found; set BRICKYARD"
[[ -f $level ]] || die "$level: there is no such file"

# A shard has no findings, so the options about those are the merge's.
for_bake=() for_merge=()
shift 3
while (($#)); do
  case $1 in
    --strict | --junit=* | --sarif=* | --report=*) for_merge+=("$1") ;;
    --junit | --sarif | --report)
      (($# >= 2)) || die "$1 needs a value"
      for_merge+=("$1" "$2")
      shift
      ;;
    *) for_bake+=("$1") ;;
  esac
  shift
done

mkdir -p -- "$(dirname -- "$output")"
work=$(mktemp -d -- "$(dirname -- "$output")/shards.XXXXXX")
logs=${work//%/%%}
array=$("${sbatch[@]}" --job-name=brickyard-shard --array="1-$count" --output="$logs/%4a.log" \
  "$0" shard-job "$program" "$work" "$count" "${for_bake[@]}" -- "$level") || {
  rmdir -- "$work"
  exit 3
}
array=${array%%;*}

# A cancelled build takes its jobs with it.
touch -- "$work/merge.id"
trap 'set +e; kill $(jobs -p) 2>/dev/null; scancel --quiet $(cut -d";" -f1 -- "$work/merge.id") "$array"
  rm -rf -- "$work"' EXIT

# The merge runs however the array ends: it is what names a missing shard.
status=0
"${sbatch[@]}" --job-name=brickyard-merge --dependency="afterany:$array" --output="$logs/merge.log" --wait \
  "$0" merge-job "$program" "$work" "$output" "${for_merge[@]}" >"$work/merge.id" &
wait "$!" || status=$?
cat -- "$work"/*.log
exit "$status"
