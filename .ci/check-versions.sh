#!/usr/bin/env bash
# Run the tests at each end of what pyproject.toml allows. Needs micromamba.
#
#   check-versions.sh oldest [ARGS...]  the oldest Python, with every dependency at its lower bound
#   check-versions.sh newest [ARGS...]  conda-forge's newest Python, with the newest of everything
set -euo pipefail
cd "$(dirname "$0")/.."

case "${1:-}" in
oldest)
    python=$(sed -n 's/^requires-python = ">=\(.*\)"/python=\1/p' pyproject.toml)
    mapfile -t pins < <(sed -n '/^dependencies/,/^]/s/^ *"\(.*\)>=\([0-9.]*\).*/\1==\2/p' pyproject.toml)
    ;;
newest)
    python=python pins=()
    ;;
*)
    sed -n 's/^#   //p' "$0" >&2
    exit 2
    ;;
esac

place=$PWD/build/$1
rm -rf "$place"
micromamba create -qy -p "$place" -c conda-forge "$python" pip
"$place/bin/python" -m pip install --quiet --no-compile --prefer-binary "${pins[@]}" ".[test]"
"$place/bin/python" --version
"$place/bin/python" -m pip freeze
"$place/bin/python" -m pytest "${@:2}"
