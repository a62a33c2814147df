# shellcheck shell=bash
# What all packages share.

source "$(dirname "${BASH_SOURCE[0]}")/../setup/common.sh"
cd "$root" || exit

version=$(sed -n 's/^project(outflank VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
stage=$root/build/staging

# notice NAME FILE
notice() {
  printf '\n==== %s\n\n' "$1"
  cat "$2"
}
