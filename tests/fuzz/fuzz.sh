#!/usr/bin/env bash
# Fuzzes the named targets, or all, from the root of the checkout. A clean run renews a target's corpus.
set -euo pipefail
readonly program=$PWD/build/fuzz/bin/brickyard-fuzz archives=$PWD/tests/fuzz/corpus
# Leaks are sought once, at the end.
readonly limits=(-max_len=8192 -timeout=20 -rss_limit_mb=2048 -malloc_limit_mb=256 -detect_leaks=0)
(($#)) || set -- package save command level vox

mkdir -p build/fuzz/corpus build/fuzz/findings
cd build/fuzz/corpus
for target in "$@"; do
  [[ ! -f $archives/$target.tar.xz ]] || cmake -E tar xf "$archives/$target.tar.xz"
  mkdir -p "$target"
  "$program" "--$target" "$target" "${limits[@]}" "-max_total_time=${FUZZ_SECONDS:-600}" -print_final_stats=1 \
    "-artifact_prefix=../findings/$target-"

  # Only the fewest inputs that reach the same code are kept, so that the replay stays short.
  rm -rf kept && mkdir -p "kept/$target"
  "$program" "--$target" "kept/$target" "$target" "${limits[@]}" -set_cover_merge=1 -use_counters=0 2>/dev/null
  rm -f "kept/$target"/seed-*
  tar -C kept --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner -cJf "$archives/$target.tar.xz" "$target"
done
