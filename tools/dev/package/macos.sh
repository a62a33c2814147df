#!/usr/bin/env bash
# One archive, whose program and library each hold the code for both CPUs.
set -euo pipefail
source "$(dirname "$0")/native.sh"
install_packages debian-macos

name=outflank-$version-macos-universal
install_preset macos-arm64 "$name"
install_preset macos-x86_64 macos-x86_64
for file in bin/outflank "lib/liboutflank.$version.dylib"; do
  llvm-lipo-14 -create "$stage/$name/$file" "$stage/macos-x86_64/$file" -output "$stage/$name/$file"
done
make_tarball "$name"
