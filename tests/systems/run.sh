#!/usr/bin/env bash
# Builds fcq for another system or with another compiler, on Debian for x86-64, and tries it there.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD work=$PWD/build/systems/$1 python=$PWD/.venv/bin/python
pip=("$python" -m pip --quiet --disable-pip-version-check)
version=$("$python" -c 'import sysconfig; print(sysconfig.get_python_version())')

install_packages() {
    dpkg --status "$@" >/dev/null 2>&1 && return
    as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@"
}

# The same release of Python as here, so that a wheel's tags are right for it.
fetch_python() {
    command -v micromamba >/dev/null || { echo "This needs micromamba on PATH, to fetch a Python for $1."; exit 1; }
    [ -d "$work/python" ] || micromamba create --quiet --yes --prefix "$work/python" --platform "$1" \
        --override-channels --channel conda-forge "python=$version"
}

# A copy, so that no build is taken for another's.
copy_project() {
    rm -rf "$work/project" "$work/dist"
    mkdir -p "$work/project"
    git ls-files -z --cached --others --exclude-standard | tar --create --null --files-from - --ignore-failed-read |
        tar --extract --directory "$work/project"
}

build_wheel() {
    copy_project
    "${pip[@]}" wheel --no-deps --wheel-dir "$work/dist" "$work/project"
}

try_command() {
    FCQ_COMMAND=$1 "$python" -m pytest tests/systems/installed.py -k "${2:-}"
}

case $1 in
wheel)
    install_packages qemu-user-static redis-server
    "${pip[@]}" install auditwheel patchelf
    FCQ_CFLAGS='-march=x86-64' build_wheel  # whatever this Python was built for
    PATH=$root/.venv/bin:$PATH auditwheel repair --wheel-dir "$work/dist/repaired" "$work"/dist/*.whl
    "${PYTHON:-python3}" -m venv --clear "$work/venv"
    CC=false "$work/venv/bin/pip" install --quiet --disable-pip-version-check "$work"/dist/repaired/*.whl
    try_command "'$work/venv/bin/fcq'" 'not windows'
    # The first x86-64 processor.
    try_command "qemu-x86_64-static -cpu Opteron_G1 '$work/venv/bin/python' -m fcq.cli" one_process
    mkdir -p dist
    cp --verbose "$work"/dist/repaired/*.whl dist
    ;;
clang)
    install_packages clang redis-server freecell-solver-bin chromium chromium-driver
    copy_project
    CC=clang make --directory "$work/project" test
    ;;
arm)
    install_packages qemu-user-static gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    fetch_python linux-aarch64
    CC=aarch64-linux-gnu-gcc LDSHARED='aarch64-linux-gnu-gcc -shared' CFLAGS="-DNDEBUG '-I$work/python/include/python$version'" \
        _PYTHON_HOST_PLATFORM=linux-aarch64 SETUPTOOLS_EXT_SUFFIX=".cpython-${version/./}-aarch64-linux-gnu.so" build_wheel
    "${pip[@]}" wheel --wheel-dir "$work/dist" pysol-cards  # which is published as source, in plain Python
    "${pip[@]}" install --upgrade --target "$work/python/lib/python$version/site-packages" --only-binary :all: \
        --platform linux_aarch64 --platform manylinux2014_aarch64 --platform manylinux_2_28_aarch64 "$work"/dist/*.whl
    try_command "qemu-aarch64-static -L /usr/aarch64-linux-gnu '$work/python/bin/python' -m fcq.cli" one_process
    ;;
windows)
    install_packages wine wine64 gcc-mingw-w64-x86-64 redis-server
    fetch_python win-64
    printf '[build_ext]\nlibraries=python%s\n' "${version/./}" >"$work/setup.cfg"
    CC=x86_64-w64-mingw32-gcc LDSHARED="x86_64-w64-mingw32-gcc -shared -static-libgcc '-L$work/python/libs'" \
        CFLAGS="-DNDEBUG '-I$work/python/include'" DIST_EXTRA_CONFIG=$work/setup.cfg \
        _PYTHON_HOST_PLATFORM=win-amd64 SETUPTOOLS_EXT_SUFFIX=".cp${version/./}-win_amd64.pyd" build_wheel
    export WINEPREFIX=$work/wine WINEDEBUG=-all
    mkdir -p "$WINEPREFIX"
    wineserver --persistent || true  # or each command would start Wine's services, which then hold its pipes
    trap 'wineserver --kill' EXIT
    wine winecfg -v win10 >"$work/wine.log" 2>&1
    piped() { wine "$@" 2>&1 | cat; }  # under Wine, Python cannot start with its output sent to a file
    piped "$work/python/python.exe" -m venv --clear "Z:$work/venv"
    piped "$work/venv/Scripts/python.exe" -m pip install --quiet --disable-pip-version-check "Z:$(echo "$work"/dist/*.whl)"
    try_command "wine '$work/venv/Scripts/fcq.exe'"
    mkdir -p dist
    cp --verbose "$work"/dist/*.whl dist
    ;;
esac
