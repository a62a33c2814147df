#!/usr/bin/env bash
# The Python package: an sdist, and a manylinux wheel that is built from that sdist.
set -euo pipefail
source "$(dirname "$0")/native.sh"

install_python_packages python-wheel
export PATH=$root/.venv/bin:$PATH # auditwheel looks for patchelf there.
rm -rf "$stage/python" build/packages/python
mkdir -p "$stage/python" build/packages/python
{
  notices
  notice nanobind .venv/lib/*/site-packages/nanobind-*.dist-info/licenses/LICENSE
} >"$stage/python/NOTICES.txt"

# Debian keeps one of Python's headers among those of its own C library. Zig's come first.
CXXFLAGS="-idirafter /usr/include" python -m build --outdir "$stage/python" \
  -C cmake.define.CMAKE_TOOLCHAIN_FILE="$root/tools/dev/cmake/zig.cmake" \
  -C cmake.define.OUTFLANK_ZIG_TARGET=x86_64-linux-gnu.2.28 \
  -C cmake.define.OUTFLANK_NOTICES="$stage/python/NOTICES.txt"
auditwheel repair --plat manylinux_2_28_x86_64 --wheel-dir build/packages/python "$stage"/python/*.whl
mv "$stage"/python/*.tar.gz build/packages/python
