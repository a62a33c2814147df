# Runs CI, builds the packages, tries each on its own system, and attaches them to a tag's release.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      options: --init  # Some tests wait for orphaned processes to go.
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        stages: ["", libcxx]
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with: {micromamba-binary-path: /usr/local/bin/micromamba, init-shell: none}
      - run: .ci/run ${{ matrix.stages }}

  package:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        target: [linux, windows, macos, web]
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        if: matrix.target == 'web'
        with: {micromamba-binary-path: /usr/local/bin/micromamba, init-shell: none}
      - run: tools/package ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: package-${{ matrix.target }}
          path: build/packages/
      - name: Build the C++ tests for the same systems
        if: matrix.target != 'web'
        run: |
          for folder in build-${{ matrix.target }}*; do cmake --build "$folder"; done
          find build-*/tests -type f \( -name '*_tests' -o -name '*_tests.exe' \) |
            tar --create --file tests.tar --files-from -
      - uses: actions/upload-artifact@v4
        if: matrix.target != 'web'
        with:
          name: tests-${{ matrix.target }}
          path: tests.tar

  try:
    needs: package
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - {runner: ubuntu-24.04, target: linux, preset: linux-x86_64, archive: x86_64}
          - {runner: ubuntu-24.04-arm, target: linux, preset: linux-aarch64, archive: aarch64}
          - {runner: windows-2022, target: windows, preset: windows, archive: x86_64}
          - {runner: macos-14, target: macos, preset: macos-arm64, archive: universal}
          - {runner: macos-15-intel, target: macos, preset: macos-x86_64, archive: universal}
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false  # The tests compare files byte by byte.
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          pattern: "*-${{ matrix.target }}"
          merge-multiple: true
      - run: python tools/dev/package/check.py outflank-*-${{ matrix.archive }}*
      - name: Run the C++ tests
        run: |
          tar --extract --verbose --file tests.tar
          programs=$(find build-${{ matrix.preset }} -type f)
          for program in $programs; do "$program"; done

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, try]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: package-*
      - run: |
          cat package-*/SHA256SUMS >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --generate-notes package-*/outflank-* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
