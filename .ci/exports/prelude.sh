# Sourced after .ci/prelude.sh by the steps that hand exports to other programs.
games=${PGN2_CORPUS:-$root/../shared/corpus}/games
[[ -d $games ]] || fail "$games is missing: set PGN2_CORPUS to the corpus."

# Puts first on the path a Python with the packages of the named list.
use_python() {
  local venv=$root/tmp/exports-venv
  python3 -c 'import ensurepip' 2>/dev/null || bin/setup python3-venv
  [[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check --requirement ".ci/exports/$1.txt"
  export PATH=$venv/bin:$PATH
}
