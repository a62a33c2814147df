#!/usr/bin/env bash
# Makes SQLite's one source file in a folder, from the system's source package. Apt gets lists of
# its own for that, so the system's are left alone.
set -euo pipefail
source "$(dirname "$0")/../setup/common.sh"

folder=$1
[[ -f $folder/sqlite3.c ]] && exit
install_packages debian-sqlite
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial

# A row ends with "| URI SUITE/COMPONENT ARCHITECTURE Packages".
apt-cache madison libsqlite3-dev | sed -E 's,.*\| (\S+) (\S+)/(\S+) .*,deb-src \1 \2 \3,' >sources.list
if [[ ! -s sources.list ]]; then
  echo "Apt knows no source of SQLite. Run apt-get update, and then try again." >&2
  exit 1
fi
apt=(apt-get -q -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=-
  -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)")
"${apt[@]}" update
"${apt[@]}" source sqlite3
sqlite3-*/configure --disable-tcl >/dev/null
make sqlite3.c >/dev/null
mkdir -p "$folder"
mv sqlite3.h sqlite3.c "$folder"
