name: Bundles

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2022, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        if: runner.os != 'Linux'
        with:
          python-version: "3.12"

      - uses: mamba-org/setup-micromamba@v2
        if: runner.os == 'Linux'
        with:
          environment-file: .ci/bundle/linux-python.yml
      - name: Set up Linux
        if: runner.os == 'Linux'
        run: |
          echo "$MAMBA_ROOT_PREFIX/envs/bundle/bin" >> "$GITHUB_PATH"
          sudo apt-get update -qq
          xargs -a .ci/linux-packages.txt sudo apt-get install -qq

      - name: Build
        run: python .ci/bundle/build.py

      - name: Self-test on Linux
        if: runner.os == 'Linux'
        run: .ci/bundle/check-linux.sh
      - name: Self-test on Windows
        if: runner.os == 'Windows'
        run: |
          python -m zipfile --extract dist/*.zip unpacked
          python .ci/bundle/exercise.py "unpacked/File Drawer/"{filedrawer,"File Drawer"}.exe
      - name: Self-test on macOS
        if: runner.os == 'macOS'
        run: |
          ditto -x -k dist/*.zip unpacked
          codesign --verify --deep --strict "unpacked/File Drawer.app"
          python .ci/bundle/exercise.py "unpacked/File Drawer.app/Contents/MacOS/filedrawer"

      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.os }}
          path: dist/filedrawer-*
          if-no-files-found: error

      # Last, so that a failure holds back the release but still leaves an archive to try.
      - name: Test with the bundles' versions
        run: |
          python -m pip install -c .ci/constraints.txt ".[test]"
          python -m pytest

  release:
    if: github.ref_type == 'tag'
    needs: bundle
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      # The pattern holds the tag's version, so a tag that disagrees with the source fails here.
      - name: Attach the archives to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --generate-notes "filedrawer-${GITHUB_REF_NAME#v}"-*
