#!/usr/bin/env bash
# install_test.sh CMAKE BUILD-FOLDER: installs a build, moves it, and uses it as a game's build would.
set -euo pipefail
cmake=$1 build=$2

scratch=$(mktemp -d)
trap 'rm -rf -- "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

"$cmake" --install "$build" --prefix "$scratch/first" >/dev/null
prefix="$scratch/moved here"
mv first "$prefix"
PATH=$prefix/bin:$PATH
cp -r "$prefix/share/brickyard/samples" "my game"

# Builds the game, and checks which levels that baked.
expect_bakes() {
  local log baked
  log=$("$cmake" --build game) || fail "$log"
  baked=$(sed -n 's/.*Baking //p' <<<"$log" | sort | xargs)
  [[ $baked == "$2" ]] || fail "$1: it baked \"$baked\", not \"$2\""
}

"$cmake" -G Ninja -S "my game/pipeline" -B game -D CMAKE_PREFIX_PATH="$prefix" >/dev/null
expect_bakes "at first" "cottage house"
expect_bakes "with no change" ""
touch "my game/house/bookcase.png"
expect_bakes "after a texture of both changed" "cottage house"
touch "my game/house/house.level.json"
expect_bakes "after a level changed" "house"
touch "$prefix/bin/brickyard"
expect_bakes "after Brickyard changed" "cottage house"
echo "{" >"my game/cottage/cottage.level.json"
! "$cmake" --build game >/dev/null || fail "a broken level did not fail the build"

brickyard play game/levels/house.bricks "my game/house/breach.scenario.json" >/dev/null
brickyard export game/levels/house.bricks -o house.vdb >/dev/null # Through the program that lies beside it.
if [[ $(brickyard --help) == *render* ]]; then
  brickyard render game/levels/house.bricks -o house.png --size 64x48 --view albedo >/dev/null
  [[ -s house.png ]] || fail "there is no picture"
fi
if [[ -e $prefix/bin/brickyard-editor ]]; then
  [[ -s $prefix/share/applications/brickyard-editor.desktop ]] || fail "there is no desktop entry"
fi

# Checks what bash offers for the last of some words.
expect_offers() {
  COMP_WORDS=(brickyard "${@:2}") COMP_CWORD=$(($# - 1))
  _brickyard || true
  [[ ${COMPREPLY[*]} == "$1" ]] || fail "after \"${*:2}\", bash offers \"${COMPREPLY[*]}\", not \"$1\""
}

# shellcheck source=/dev/null
source "$prefix/share/bash-completion/completions/brickyard"
expect_offers "merge" me
expect_offers "--cache --cache-limit" bake a.level.json --ca
expect_offers "shell solid" bake --fill s
expect_offers "auto shell solid" bake --fill =
expect_offers "zsh" completion z
