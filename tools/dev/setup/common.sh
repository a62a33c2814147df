# shellcheck shell=bash
# What tools/run, tools/test and .ci/run share: installing what is missing, and building.
# Neither reads stdin or writes stdout, which belong to the engine.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd -P)

# Prints a list of Debian packages from this folder, without its comments.
package_list() {
  sed 's/#.*//' "$root/tools/dev/setup/$1.txt"
}

# Prints the packages for entries of a list. The entry "A|B" means A where apt has it, or else B.
packages_for() {
  local entry names=()
  for entry in "$@"; do
    if [[ $entry == *'|'* && -z $(apt-cache show "${entry%|*}" 2>/dev/null) ]]; then
      entry=${entry#*|}
    fi
    names+=("${entry%|*}")
  done
  echo "${names[*]}"
}

# install_packages LIST...
install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    return 0  # Not Debian's family: CMake will name what is missing.
  fi
  local list package installed wanted=() missing=() as_root=()
  for list in "$@"; do
    for package in $(package_list "$list"); do
      wanted+=("$package")
    done
  done
  installed=$(dpkg-query -W -f '${db:Status-Status}:${Package} ' \
    "${wanted[@]%|*}" "${wanted[@]#*|}" 2>/dev/null || true)
  for package in "${wanted[@]}"; do
    [[ " $installed" == *" installed:${package%|*} "* ||
      " $installed" == *" installed:${package#*|} "* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing ${missing[*]%|*}"
  if (($(id -u) != 0)); then
    if ! command -v sudo >/dev/null || ! sudo true; then
      echo "That takes root. As root, run this, and then try again:"
      echo "  apt-get update && apt-get install --no-install-recommends $(packages_for "${missing[@]}")"
      return 1
    fi
    as_root=(sudo)
  fi
  # One broken third-party source should not stop us: if it matters, the install says so.
  "${as_root[@]}" apt-get update -q || true
  read -ra missing <<<"$(packages_for "${missing[@]}")"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -q -y --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
} </dev/null >&2

# install_python_packages LIST: into .venv, unless that very list is there already.
install_python_packages() {
  local list=$root/tools/dev/setup/$1.txt venv=$root/.venv
  cmp -s "$list" "$venv/$1.txt" && return 0
  [[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
  "$venv/bin/python" -m pip install --quiet --no-compile --requirement "$list"
  cp "$list" "$venv/$1.txt"
} </dev/null >&2

# install_conda_packages LIST: into build-conda/LIST, unless that very list is there already.
install_conda_packages() {
  local list=$root/tools/dev/setup/$1.txt prefix=$root/build-conda/$1 packages
  cmp -s "$list" "$prefix/$1.txt" && return 0
  read -ra packages <<<"$(package_list "$1" | xargs)"
  if ! command -v micromamba >/dev/null; then
    echo "This needs ${packages[*]} from conda-forge. Install micromamba, and then try again."
    return 1
  fi
  if ! micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "${packages[@]}"; then
    echo "micromamba could not install ${packages[*]} from conda-forge."
    return 1
  fi
  cp "$list" "$prefix/$1.txt"
} </dev/null >&2

# build [TARGET]: in build/, which keeps its settings if it has been configured by hand.
build() (
  cd "$root"
  mkdir -p build
  # A GUI may start two engines at once.
  exec 9>build/.lock
  flock 9
  if ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" build/CMakeCache.txt ||
    [[ ! -f build/build.ninja && ! -f build/Makefile ]]; then
    # Never configured, configured without success, or moved since.
    rm -rf build/CMakeCache.txt build/CMakeFiles
    cmake -S "$root" --preset release
  fi
  cmake --build build --parallel "$(nproc)" --target "${1:-all}"
) </dev/null >&2

# build_for_tests [TARGET]: as build, and with the Python package's module, which the tests import.
build_for_tests() {
  local python=$root/.venv/bin/python
  if ! grep -qsxF "OUTFLANK_PYTHON:FILEPATH=$python" "$root/build/CMakeCache.txt"; then
    build outflank
    cmake -S "$root" -B "$root/build" -DOUTFLANK_PYTHON="$python"
  fi
  build "$@"
} </dev/null >&2

# run_cpp_tests FOLDER [CTEST ARGUMENT...]: verbose, since that shows doctest's counts.
run_cpp_tests() {
  ctest --test-dir "$@" --parallel "$(nproc)" --no-tests=error --timeout 900 --verbose
}

# run_process_tests [PYTEST ARGUMENT...]: the time-out is for hangs, not for speed.
run_process_tests() {
  "$root/.venv/bin/python" -m pytest --quiet -ra --timeout 600 --durations 5 \
    --numprocesses auto --maxprocesses 4 --dist loadfile "$@"
}
