#!/usr/bin/env bash
# A zip with the program and the manual at its top, and the C library in a folder of its own.
set -euo pipefail
source "$(dirname "$0")/native.sh"
install_packages debian-windows

name=outflank-$version-windows-x86_64
folder=$stage/$name
install_preset windows "$name/library"
rm -rf "$folder/docs"
mv "$folder/library/bin/outflank.exe" "$folder/library/share/doc/outflank"/* "$folder"
rm -r "$folder/library/share"
{
  notices
  notice mingw-w64 "$zig/lib/libc/mingw/COPYING"
} >"$folder/NOTICES.txt"
(cd "$stage" && cmake -E tar cf "$root/build/packages/$name.zip" --format=zip "$name")
