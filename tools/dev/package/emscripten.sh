#!/usr/bin/env bash
# Runs a command with Emscripten on the PATH, and installs one if there is none.
set -euo pipefail
source "$(dirname "$0")/../setup/common.sh"

if ! command -v emcmake >/dev/null; then
  install_conda_packages conda-emscripten
  install_conda_packages conda-binaryen
  # Last, so that its Python and its Clang hide nothing.
  export PATH=$PATH:$root/build-conda/conda-emscripten/bin
  export EM_BINARYEN_ROOT=$root/build-conda/conda-binaryen
fi
exec "$@"
