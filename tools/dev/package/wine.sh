#!/usr/bin/env bash
# Runs a command, during which `wine PROGRAM.exe` starts quickly, in a Windows of its own.
set -euo pipefail
source "$(dirname "$0")/../setup/common.sh"
install_packages debian-wine

export WINEPREFIX=$root/build-wine/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe,winemenubuilder.exe=d"
mkdir -p "$WINEPREFIX"

# Started by a test, Wine's server and services would hold that test's pipes open.
trap 'wineserver --kill' EXIT
{
  wineserver --persistent
  wine reg add 'HKCU\Software\Wine' /v Version /d win10 /f
} </dev/null &>"$root/build-wine/log"
"$@"
