#!/usr/bin/env bash
# replay.sh CMAKE PROGRAM runs every input of the corpus through its target.
set -euo pipefail
readonly cmake=$1 program=$2 corpus=$(dirname "$0")/corpus

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for archive in "$corpus"/*.tar.xz; do
  target=$(basename "$archive" .tar.xz)
  (cd "$scratch" && "$cmake" -E tar xf "$archive")
  "$program" "--$target" "$scratch/$target"/* 2>"$scratch/log" || {
    tail "$scratch/log"
    exit 1
  }
done
