#!/usr/bin/env bash
# The npm tarball, and a zip with the same module under the study board.
set -euo pipefail
source "$(dirname "$0")/shared.sh"
install_packages debian-build

emscripten=tools/dev/package/emscripten.sh
# Emscripten's toolchain hides the host's folders, where the libraries' headers are.
$emscripten emcmake cmake --preset release -B build/web -DCMAKE_INCLUDE_PATH=/usr/include
$emscripten cmake --build build/web --parallel "$(nproc)" --target outflank_wasm

name=outflank-$version-web
module=$stage/$name/engine
rm -rf "${stage:?}/$name"
mkdir -p "$module"
cp -r tools/web/study/* tools/web/site/* "$stage/$name"
cp tools/web/engine/* build/web/protocol/wasm/module.{js,wasm} "$module"
cp docs/web.md "$module/README.md"
cp docs/json.md "$module"
sed -i "s/\"version\": \"0.0.0\"/\"version\": \"$version\"/" "$module/package.json"

sources=$($emscripten em-config EMSCRIPTEN_ROOT)
{
  echo "Outflank's WebAssembly module contains parts of these libraries."
  for package in libfast-float-dev libfmt-dev nlohmann-json3-dev; do
    notice "${package%-dev}" "/usr/share/doc/$package/copyright"
  done
  notice Emscripten "$sources/LICENSE"
  notice musl "$sources/system/lib/libc/musl/COPYRIGHT"
  for library in compiler-rt libcxx libcxxabi; do
    notice "LLVM's $library" "$sources/system/lib/$library/LICENSE.TXT"
  done
} >"$module/NOTICES.txt"

# The service worker learns which files to keep, and a digest that changes with any of them.
cd "$stage/$name"
find . -path ./engine -prune -o -name '*.d.ts' -exec rm {} +
mapfile -t kept < <(find . -type f ! -name '*.md' ! -name '*.txt' ! -name '*.d.ts' | sort)
digest=$(sha256sum "${kept[@]}" | sha256sum | cut -c 1-16)
sed -i "s|@DIGEST@|$digest|; s|@FILES@|./ ${kept[*]}|" service-worker.js
cd "$root"

# npm wants its files in a folder named `package`.
tar --create --gzip --owner 0 --group 0 --sort name --directory "$stage/$name" \
  --transform s/^engine/package/ --file "build/packages/$name.tgz" engine
(cd "$stage/$name" && cmake -E tar cf "$root/build/packages/$name.zip" --format=zip -- *)
