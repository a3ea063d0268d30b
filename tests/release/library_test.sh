#!/usr/bin/env bash
# Installs the build in $1, and builds each release's stored program against it: once with today's
# headers, and once with that release's, as a program that was built then.
set -euo pipefail
build=$1
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/packaging/scratch.sh
source "$here/../packaging/scratch.sh"

cmake --install "$build" --prefix prefix >/dev/null
for user in "$here"/stored/*/user; do
  cmake -S "$user" -B user -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix" \
    -DMESH="$here/../../samples/cube.obj" >/dev/null
  cmake --build user >/dev/null
  expect "shatter_bake bakes" prefix/bin/shatter verify user/baked/cube.json
  for program in with_installed_headers with_released_headers; do
    expect "$program works" "user/$program" "$here/../../samples/cube.obj"
  done
  rm -r user
done
