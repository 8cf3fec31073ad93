#!/usr/bin/env bash
# Windows on Linux, in a real window. Run as root on Debian, with debootstrap, micromamba and Xvfb.
#
#   wine.sh build           build the Windows archive, unpack it, and check it under Xvfb
#   wine.sh check           self-test the unpacked bundle's two programs on $DISPLAY
#   wine.sh test [ARGS...]  run pytest on Windows Python, with the bundles' versions
#   wine.sh open [PERCENT]  open the unpacked bundle on $DISPLAY, at 100% scaling or another
#
# Qt's Windows plugin aborts on Debian 12's Wine 8, so Wine 10 runs in a Debian 13 chroot. That is
# kept for the next run in build/wine, or in $WINE_ROOT.
set -euo pipefail
script=$(realpath "$0")
cd "$(dirname "$script")/../.."
root=$(realpath --canonicalize-missing "${WINE_ROOT:-build/wine}")
room="/prefix/drive_c/Salle de réunion (été)"
for_windows=(--quiet --only-binary=:all: --platform win_amd64 --python-version 3.12)

# Run a command in the chroot, with the checkout as /checkout. The namespaces take every mount and
# process with them when it ends, so runs take turns. Python under Wine needs pipes for its streams.
inside() {
    : | flock "$root" unshare --mount --pid --kill-child --mount-proc="$root/proc" sh -ec '
        mount --rbind /dev "$0/dev"
        mount --bind . "$0/checkout"
        exec chroot "$0" "$@"' "$root" \
        env --ignore-environment --chdir=/checkout PATH=/usr/bin LC_ALL=C.UTF-8 \
        DISPLAY="${DISPLAY:-}" WINEPREFIX=/prefix WINEDEBUG=-all XDG_RUNTIME_DIR=/tmp \
        WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b" \
        sh -c '"$@"; status=$?; wineserver --kill; wineserver --wait; exit $status' sh "$@" 2>&1 | cat
}

windows_python() {
    inside env WINEPATH='Z:\python;Z:\python\Library\bin' PIP_NO_INDEX=1 \
        PIP_FIND_LINKS=build/windows/wheels wine /python/python.exe "$@"
}

set_up() {
    [ ! -e "$root/ready" ] || return 0
    local mirrors
    mapfile -t mirrors < <(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian')
    debootstrap --variant=minbase trixie "$root" "${mirrors[0]}" >/dev/null
    mkdir -p "$root/checkout"
    DEBIAN_FRONTEND=noninteractive chroot "$root" apt-get install -qq --no-install-recommends \
        wine wine64 fonts-wine fonts-dejavu-core >/dev/null
    micromamba create -qy -p "$root/python" --platform win-64 -c conda-forge python=3.12
    inside wine winecfg -v win10
    # Wine lacks a C function that numpy calls. This repair does not go into the bundle.
    cp "$root/python/ucrtbase.dll" "$root/prefix/drive_c/windows/system32/"
    touch "$root/ready"
}

scale_to() {
    inside wine reg add 'HKCU\Control Panel\Desktop' /v LogPixels /t REG_DWORD \
        /d $((96 * $1 / 100)) /f >/dev/null
}

build() {
    # This system's pip fetches the wheels, so that Wine needs no network settings.
    python3 -m pip download "${for_windows[@]}" --no-deps -r .ci/constraints.txt -d build/windows/wheels
    windows_python .ci/bundle/build.py
    local version
    version=$(python3 -c "import engine; print(engine.__version__)")
    rm -rf "$root$room"
    python3 -m zipfile --extract "dist/filedrawer-$version-windows-x86_64.zip" "$root$room"
}

case "${1:-}" in
build)
    set_up
    build
    xvfb-run --auto-servernum --server-args="-screen 0 1366x768x24 -ac" "$script" check
    ;;
check)
    scale_to 100
    windows_python .ci/bundle/exercise.py "$room/File Drawer/"{filedrawer,"File Drawer"}.exe
    echo "Both programs passed the self-test."
    ;;
test)
    set_up
    python3 -m pip install "${for_windows[@]}" --upgrade --no-compile \
        --target "$root/python/Lib/site-packages" -r .ci/constraints.txt ".[test]"
    windows_python -m pytest "${@:2}"
    ;;
open)
    # Under Wine, any Qt window hangs if it is restored wider than the screen, as after a rescaling.
    rm -f "$root"/prefix/drive_c/users/*/AppData/Local/filedrawer/window.ini
    scale_to "${2:-100}"
    inside env --chdir="$room/File Drawer" wine "File Drawer.exe"
    ;;
*)
    sed -n 's/^#   //p' "$script" >&2
    exit 2
    ;;
esac
