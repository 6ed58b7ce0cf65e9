# Sourced by each step, so that it can run alone: moves to the checkout, sets it up, and makes $scratch outside it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export CI=true LANG=C.UTF-8 PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin:/usr/games

root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() { echo "$*" >&2; exit 1; }

# Usage: use_conda FOLDER PACKAGE...
# Puts programs from conda-forge on the path. They are kept in tmp/FOLDER for the next run.
use_conda() {
  local prefix=$root/tmp/$1
  shift
  if [[ $(cat "$prefix/packages" 2>/dev/null) != "$*" ]]; then
    command -v micromamba >/dev/null || fail "Install micromamba, which fetches $*."
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
    echo "$*" >"$prefix/packages"
  fi
  export PATH=$prefix/bin:$PATH
}

bin/setup
