# Sourced by the other scripts: where things are, and how to install and build them.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${SHATTER_BUILD_DIR:-$root/build}
cache=${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/shatter

# Lets every clone share one compiler cache, wherever it is.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1

note() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

as_root() {
  if [[ $EUID -eq 0 ]]; then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    die "there is no sudo, so run this as root and try again: $*"
  fi
}

# install_debian PACKAGE...: installs those that are missing.
install_debian() {
  local package installed missing=()
  if ! command -v dpkg-query >/dev/null; then
    note "This is not Debian, so make sure that you have the likes of: $*"
    return
  fi
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n')
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  note "Installing missing packages: ${missing[*]}"
  as_root apt-get update -qq >&2 || note "Some package lists could not be updated"
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=300 "${missing[@]}" >&2
}

# install_lists NAME...: installs what is missing from each scripts/packages/NAME.txt.
install_lists() {
  local name packages=()
  for name in "$@"; do
    mapfile -t -O "${#packages[@]}" packages < <(grep -oE '^[a-z0-9][^ #]*' "$root/scripts/packages/$name.txt")
  done
  install_debian "${packages[@]}"
}

# install_conda FOLDER PACKAGE WHAT: for a program that Debian 12 lacks.
install_conda() {
  command -v micromamba >/dev/null || die "Debian 12 has no $3; install that, or micromamba"
  install_debian ca-certificates
  note "Installing $2 in $1"
  micromamba create --yes --prefix "$1" --channel conda-forge "$2" >&2 ||
    die "micromamba could not install $3"
}

node_is_recent() {
  node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
           process.exit(major > 20 || (major === 20 && minor >= 19) ? 0 : 1)' 2>/dev/null
}

# Installs package.json's tools. Debian 12's Node.js is too old for them, so a newer one may come
# from conda-forge into the cache.
install_node_tools() {
  if ! node_is_recent || ! command -v npm >/dev/null; then
    [[ -x $cache/nodejs/bin/npm ]] || install_conda "$cache/nodejs" nodejs "Node.js 20.19 or later"
    export PATH=$cache/nodejs/bin:$PATH
  fi
  if [[ ! $root/node_modules/.package-lock.json -nt $root/package-lock.json ]]; then
    note "Installing the npm packages of package.json"
    (cd "$root" && npm ci --ignore-scripts --prefer-offline --no-audit --no-fund >&2)
  fi
}

# configure [CMAKE_OPTION...]
configure() {
  local generator=()
  [[ -f $build/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S "$root" -B "$build" "${generator[@]}" --log-level=WARNING "$@" >/dev/null
}

# compile TARGET
compile() {
  cmake --build "$build" --parallel "$(nproc)" --target "$1" >&2
}
