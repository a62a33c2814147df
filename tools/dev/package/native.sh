# shellcheck shell=bash
# What the packages for Linux, Windows and macOS share. Each is made from a preset of its name.

source "$(dirname "${BASH_SOURCE[0]}")/shared.sh"

install_packages debian-build debian-package
install_python_packages python-package
zig=$(echo .venv/lib/*/site-packages/ziglang)
tools/dev/package/sqlite.sh "$root/build-sqlite" # zig.cmake looks there.

# install_preset PRESET FOLDER [CMAKE ARGUMENT...]: builds it, and installs it under $stage/FOLDER.
install_preset() {
  cmake --preset "$1" -DCMAKE_INSTALL_LIBDIR=lib "${@:3}"
  cmake --build "build-$1" --parallel "$(nproc)" --target outflank outflank_library
  rm -rf "${stage:?}/$2"
  cmake --install "build-$1" --prefix "$stage/$2" >/dev/null
}

# Prints the licences of all that is compiled into the program.
notices() {
  local package library
  echo "Outflank contains parts of Boost, whose licence asks for no notice, and of these libraries."
  for package in $(package_list debian-build); do
    if [[ $package == *-dev && $package != doctest-dev && $package != libboost* ]]; then
      notice "${package%-dev}" "/usr/share/doc/$package/copyright"
    fi
  done
  for library in libcxx libcxxabi libunwind; do
    notice "LLVM's $library" "$zig/lib/$library/LICENSE.TXT"
  done
  notice "Zig's compiler runtime" "$zig/LICENSE"
}

# make_tarball FOLDER
make_tarball() {
  notices >"$stage/$1/NOTICES.txt"
  tar --create --gzip --owner 0 --group 0 --sort name --directory "$stage" \
    --file "build/packages/$1.tar.gz" "$1"
}
