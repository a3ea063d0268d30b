#!/usr/bin/env bash
# Makes the .deb and the tarball of the build in $1, and bakes a sample with what each one holds.
set -euo pipefail
build=$1
# shellcheck source=tests/packaging/scratch.sh
source "$(dirname "$0")/scratch.sh"

cpack --config "$build/CPackConfig.cmake" -B . >/dev/null
depends=$(dpkg-deb --field shatter_*.deb Depends)
for library in libassimp libbullet libtbb; do
  expect "the package depends on $library" grep -q "$library" <<<"$depends"
done

dpkg-deb --extract shatter_*.deb deb
mkdir tarball
tar --extract --file shatter-*.tar.gz --directory tarball --strip-components 1
for prefix in deb/usr tarball; do
  "$prefix/bin/shatter" bake "$prefix/share/shatter/samples/vase.obj" --shards 4 --frames 10
  for file in doc/shatter/THIRD_PARTY.md doc/shatter/third-party/voro++-dev.txt man/man1/shatter.1 \
    bash-completion/completions/shatter shatter/recipe.schema.json; do
    expect "$prefix holds $file" test -s "$prefix/share/$file"
  done
done
