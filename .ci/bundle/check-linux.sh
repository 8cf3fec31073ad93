#!/usr/bin/env bash
# Try the Linux archive as a student would meet it. Needs Xvfb; as root, it runs as `nobody`.
set -euo pipefail
cd "$(dirname "$0")/../.."
archive=dist/filedrawer-$(python3 -c "import engine; print(engine.__version__)")-linux-$(uname -m).tar.xz

bytes=$(stat --format=%s "$archive")
echo "$archive: $(numfmt --to=iec-i --round=nearest --format=%.1fB "$bytes"), at most 75MiB"
[ "$bytes" -le $((75 * 1024 * 1024)) ]

place=$(mktemp -d)
trap 'chmod -R u+w "$place"; rm -rf "$place"' EXIT
room="$place/Salle de réunion (été)"
mkdir "$room"
tar -xf "$archive" -C "$room"
chmod -R a+rX,a-w "$place"

glibc=$(find "$room" -type f \( -name '*.so*' -o -name filedrawer \) -exec objdump -p {} + |
    grep -o 'GLIBC_2[.0-9]*' | sort -V | tail -n 1)
echo "Needs $glibc, at most GLIBC_2.28"
printf '%s\n' "$glibc" GLIBC_2.28 | sort -V -C

xvfb-run --auto-servernum --server-args="-screen 0 1366x768x24 -ac" \
    python3 .ci/bundle/exercise.py "$room/File Drawer/filedrawer"
