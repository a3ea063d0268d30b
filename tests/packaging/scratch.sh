# Sourced by the tests here: moves into a folder that is removed at the end.
# shellcheck shell=bash

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

# expect WHAT COMMAND...
expect() {
  "${@:2}" || {
    echo "FAILED: $1" >&2
    exit 1
  }
}
