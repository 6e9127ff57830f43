#!/bin/bash
# Runs clang-format and clang-tidy on the C++ files of some folders, or of the whole tree.
#
# usage: [JOBS=n] lint-cpp.sh [FOLDER...]        for example: lint-cpp.sh src/kernel tests/kernel
#
# Nearly all of clang-tidy's time goes into library headers, so it reads each target as one unity file.
# Findings are still reported at their own source or header.
set -euo pipefail
cd "$(dirname "$0")/.."
build="build-lint"
[ $# -gt 0 ] || set -- src tests examples

find "$@" -name node_modules -prune -o -name '*.[ch]pp' -print0 | xargs -0 clang-format --dry-run --Werror

cmake -S . -B $build -G Ninja --log-level=WARNING -DCMAKE_UNITY_BUILD=ON -DCMAKE_BUILD_TYPE=Debug >/dev/null

# The translation units that lie in one of the folders, or include a source file that does.
units_of() {
  sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' $build/compile_commands.json | while read -r unit; do
    for folder in "$@"; do
      place="$PWD/${folder%/}/"
      if [[ $unit == "$place"* ]] || grep -qsF "#include \"$place" "$unit"; then echo "$unit"; fi
    done
  done | sort -u
}

# Clang reports a deprecated call inside libstdc++ 12's stable_sort. GCC still checks ours, in every build.
units_of "$@" | xargs -d '\n' -n 1 -P "${JOBS:-$(nproc)}" \
  clang-tidy-19 -p $build --config-file=.clang-tidy --quiet --extra-arg=-Wno-unknown-warning-option \
  --extra-arg=-Wno-deprecated-declarations --extra-arg=-fno-caret-diagnostics
