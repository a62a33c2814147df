#!/usr/bin/env bash
# An archive for each CPU. The program for x86-64 comes first, and writes both manual pages.
set -euo pipefail
source "$(dirname "$0")/native.sh"

for cpu in x86_64 aarch64; do
  name=outflank-$version-linux-$cpu-glibc2.28
  install_preset "linux-$cpu" "$name" -DOUTFLANK_HOST_PROGRAM="$root/build-linux-x86_64/outflank"
  make_tarball "$name"
done
