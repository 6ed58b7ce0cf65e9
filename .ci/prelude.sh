# Sourced by each step, so that it can run alone: moves to the checkout, sets it up, and makes $scratch outside it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export CI=true LANG=C.UTF-8 PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin:/usr/games

root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() { echo "$*" >&2; exit 1; }

bin/setup
