#!/usr/bin/env bash
# embed_test.sh WAY CMAKE BUILD-FOLDER PINNED-PROGRAM: builds the samples of samples/embed as a game would, and runs them.
# WAY is `installed` or `fetched`.
set -euo pipefail
way=$1 cmake=$2 build=$3 pinned=$4
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
expected=$root/tests/platforms

scratch=$(mktemp -d)
trap 'rm -rf -- "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

"$pinned" wall.bricks | diff "$expected/pinned.txt" -
run_breach() { "$1" wall.bricks wall.save | diff "$expected/sample.txt" -; }

build_game() {
  "$cmake" -G Ninja -S "$root/samples/embed" -B game --no-warn-unused-cli "$@" >/dev/null
  "$cmake" --build game
  run_breach game/breach
  game/replicate wall.bricks | diff "$expected/replicate.txt" -
}

if [[ $way == fetched ]]; then
  # It has none of the tools' sources, and finds none of their libraries.
  git init -q -b main brickyard
  cp -r "$root"/{CMakeLists.txt,cmake,formats,runtime} brickyard
  git -C brickyard add .
  git -C brickyard -c user.name=test -c user.email= -c commit.gpgsign=false commit -qm Runtime
  build_game -DBRICKYARD_URL="file://$scratch/brickyard" -DBRICKYARD_TAG=main -C "$expected/whole_libraries.cmake" \
    -DCMAKE_DISABLE_FIND_PACKAGE_{assimp,Catch2,CLI11,fmt,meshoptimizer,nlohmann_json,OpenVDB,pugixml,Qt6,TBB}=ON
  ! grep -E '^(bullet|minizip|STB|VULKAN)_' game/CMakeCache.txt || fail "it looked for a library of the tools"
  exit
fi

"$cmake" --install "$build" --component runtime --strip --prefix "$scratch/first" >/dev/null
mv first moved
build_game -DCMAKE_PREFIX_PATH="$scratch/moved"

library=$(find "$scratch/moved" -name libbrickyard.so)
export PKG_CONFIG_PATH=${library%/*}/pkgconfig
read -ra flags < <(pkg-config --cflags --libs brickyard)
cc -std=c99 -Wall -Wextra -Wpedantic -Werror "$root/samples/embed/breach.c" "${flags[@]}" -o shared
LD_LIBRARY_PATH=${library%/*} run_breach ./shared
read -ra flags < <(pkg-config --static --cflags --libs brickyard)
cc -static "$root/samples/embed/breach.c" "${flags[@]}" -o static
run_breach ./static

cc -std=c99 -Wpadded -Werror -fsyntax-only -x c moved/include/brickyard/brickyard.h
python3 "$root/bindings/csharp/generate.py" --layout .
cc -I moved/include layout.c -o layout
./layout | diff "$expected/layout.txt" - || fail "a struct has changed, which breaks the programs that exist"

diff <(grep -oP '^BY_API .*?\Kby_\w+(?=\()' moved/include/brickyard/brickyard.h | sort) \
  <(nm -D --defined-only -j "$library" | sort) || fail "the library exports other symbols than the header's"
! readelf -d "$library" | grep NEEDED | grep -vE '\[(lib(zstd|stdc\+\+|gcc_s|m|c|pthread)\.so|ld-linux)' ||
  fail "the library needs more than zstd and the C and C++ runtimes"
size=$(stat -Lc %s "$library")
((size < 1000000)) || fail "the library has $size bytes"
