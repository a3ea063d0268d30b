#!/usr/bin/env bash
# Installs the build in $1, moves the installation, and uses it as another project would.
set -euo pipefail
build=$1
# shellcheck source=tests/packaging/scratch.sh
source "$(dirname "$0")/scratch.sh"

cmake --install "$build" --prefix first >/dev/null
mv first "moved prefix"
prefix="$PWD/moved prefix"
samples=$prefix/share/shatter/samples

"$prefix/bin/shatter" bake "$samples/cube.obj" --shards 4 --frames 10 --emit html --target three
"$prefix/bin/shatter" verify out/cube.json
expect "the manual page lists the flags" grep -qF '\-\-slice' "$prefix/share/man/man1/shatter.1"

# shellcheck source=/dev/null
source "$prefix/share/bash-completion/completions/shatter"
completions() {
  COMP_WORDS=(shatter "$@") COMP_CWORD=$#
  _shatter
  echo "${COMPREPLY[*]}"
}
expect "commands complete" test "$(completions bat)" = batch
expect "flags complete" test "$(completions bake --enc)" = --encoding
expect "lists complete" test "$(completions bake --emit glb,sh)" = glb,sheet

cmake -S "$samples/pipelines/cmake" -B example -G Ninja -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
bakes() { cmake --build example | grep -c 'Baking crate' || true; }
expect "the first build bakes" test "$(bakes)" = 1
"$prefix/bin/shatter" verify example/baked/crate.json
expect "the second does not" test "$(bakes)" = 0
touch "$samples/cube.obj"
expect "a change to the mesh that the recipe names does" test "$(bakes)" = 1

example/bake_one "$samples/pipelines/cmake/crate.toml"
"$prefix/bin/shatter" bake "$samples/pipelines/cmake/crate.toml" --seed 7 -o by_program --quiet
expect "the library and the program agree" cmp out/crate.json by_program/crate.json
status=0
example/bake_one missing.obj || status=$?
expect "the library's errors can be caught" test "$status" = 3
