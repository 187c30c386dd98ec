#!/usr/bin/env bash
# platforms.sh [PLATFORM...]: builds the runtime for each platform, and checks that the pinned scenarios and the sample
# print the same everywhere. `./dev platforms` installs what it needs.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd -P)
root=$(dirname "$(dirname "$here")")
readonly here root out=$root/build/platforms
readonly all=(gcc-release gcc-debug clang-release clang-debug aarch64 csharp windows)

# Prints the path of Debian's static zstd for AArch64. The system's architectures and lists stay as they are.
aarch64_zstd() {
  local apt=$out/apt library=$out/apt/usr/lib/aarch64-linux-gnu/libzstd.a
  local options=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State::Lists=$apt/lists"
    -o "Dir::Cache=$apt/cache")
  [[ -e $library ]] || (
    mkdir -p "$apt/lists/partial" "$apt/cache" && cd "$apt" && apt-get "${options[@]}" update &&
      apt-get "${options[@]}" download libzstd-dev:arm64 && dpkg -x libzstd-dev_*.deb .
  ) >&2
  echo "$library"
}

# make_prefix FOLDER LIBZSTD.A gives a cross build zstd and the libraries that are only headers.
make_prefix() {
  [[ ! -e $1/lib/pkgconfig/libzstd.pc ]] || return 0
  mkdir -p "$1"/{include,lib/pkgconfig,share/cmake}
  cp -rL /usr/include/{glm,tl,xxhash.h,zstd.h,zstd_errors.h} "$1/include"
  cp -rL /usr/share/cmake/{glm,tl-expected} "$1/share/cmake"
  cp "$2" "$1/lib/libzstd.a"
  printf '%s\n' 'Name: zstd' 'Description: zstd' 'Version: 1' 'Libs: -L${pcfiledir}/.. -lzstd' \
    'Cflags: -I${pcfiledir}/../../include' >"$1/lib/pkgconfig/libzstd.pc"
}

# build PLATFORM TYPE C-COMPILER C++-COMPILER [OPTION...]
build() {
  cmake -G Ninja -S "$here" -B "$out/$1" --log-level=WARNING --no-warn-unused-cli -C "$here/whole_libraries.cmake" \
    -DBRICKYARD_WERROR=ON -DCMAKE_BUILD_TYPE="$2" \
    -DCMAKE_CXX_FLAGS_DEBUG=-O0 -DCMAKE_C_COMPILER="$3" -DCMAKE_CXX_COMPILER="$4" "${@:5}" >/dev/null
  cmake --build "$out/$1"
}

# cross_build PLATFORM SYSTEM PROCESSOR C-COMPILER C++-COMPILER [OPTION...]
cross_build() {
  local prefix=$out/$1-prefix
  PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig build "$1" Release "$4" "$5" -DCMAKE_SYSTEM_NAME="$2" \
    -DCMAKE_SYSTEM_PROCESSOR="$3" -DCMAKE_PREFIX_PATH="$prefix" "${@:6}"
}

# expect FILE COMMAND... checks what a command prints.
expect() { "${@:2}" | diff --strip-trailing-cr "$here/$1" -; }

# check PLATFORM SUFFIX [RUNNER...]
check() (
  cd "$out/$1/brickyard/bin"
  expect pinned.txt "${@:3}" "./brickyard-pinned$2" wall.bricks
  expect sample.txt "${@:3}" "./breach$2" wall.bricks wall.save
  expect replicate.txt "${@:3}" "./replicate$2" wall.bricks
)

check_csharp() (
  build gcc-release Release gcc g++
  check gcc-release ""
  cd "$out/gcc-release/brickyard/bin"
  mcs -unsafe -warnaserror -out:Breach.exe "$root"/bindings/csharp/*.cs "$root/samples/embed/Breach.cs"
  export LD_LIBRARY_PATH=$out/gcc-release/brickyard/runtime/c
  expect sample.txt mono Breach.exe wall.bricks wall.save
  python3 "$root/bindings/csharp/generate.py" --layout .
  mcs -unsafe -out:Layout.exe "$root"/bindings/csharp/*.cs Layout.cs
  expect layout.txt mono Layout.exe
)

check_windows() (
  local tools=x86_64-w64-mingw32
  make_prefix "$out/windows-prefix" "$MINGW_ZSTD"
  cross_build windows Windows AMD64 $tools-gcc-posix $tools-g++-posix -DCMAKE_{EXE,SHARED}_LINKER_FLAGS=-static
  export WINEPREFIX=$out/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
  check windows .exe wine
)

(($#)) || set -- "${all[@]:0:${#all[@]}-1}" ${MINGW_ZSTD:+windows}
for platform in "$@"; do
  case $platform in
    gcc-release) build "$platform" Release gcc g++ ;;&
    gcc-debug) build "$platform" Debug gcc g++ ;;&
    clang-release) build "$platform" Release clang-19 clang++-19 ;;&
    clang-debug) build "$platform" Debug clang-19 clang++-19 ;;&
    gcc-release | gcc-debug | clang-release | clang-debug) check "$platform" "" ;;
    aarch64)
      make_prefix "$out/aarch64-prefix" "$(aarch64_zstd)"
      cross_build aarch64 Linux aarch64 aarch64-linux-gnu-gcc aarch64-linux-gnu-g++
      check aarch64 "" qemu-aarch64 -L /usr/aarch64-linux-gnu
      ;;
    windows)
      if [[ ! -f ${MINGW_ZSTD:-} ]]; then
        echo "windows is not checked: Debian has no zstd for MinGW, so MINGW_ZSTD must name your libzstd.a." >&2
        exit 2
      fi
      check_windows
      ;;
    csharp) check_csharp ;;
    *)
      echo "There is no platform \"$platform\"; there are: ${all[*]}" >&2
      exit 2
      ;;
  esac
  echo "$platform gives the pinned results."
done
