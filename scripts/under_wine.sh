#!/usr/bin/env bash
# Runs Windows Python under Wine, with Meiro's dependencies. With no arguments it runs the test suite.
#
#   scripts/under_wine.sh
#   scripts/under_wine.sh -m pytest tests/storage
#   scripts/under_wine.sh -m scripts.build_portable
#
# The first run makes a Wine prefix in WINEPREFIX, or else in build/wine. It needs conda-forge's Python for
# Windows, which it copies from the folder WINDOWS_PYTHON or gets with micromamba. Delete the prefix to start anew.
set -euo pipefail
cd "$(dirname "$0")/.."
export WINEPREFIX=${WINEPREFIX:-$PWD/build/wine} WINEDEBUG=-all LC_ALL=C.UTF-8
# Python gets Microsoft's C runtime, as on Windows, and Wine opens no installer or debugger to wait for.
export WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe,winedbg.exe="
export WINEPATH='C:\python;C:\python\Library\bin'
python=$WINEPREFIX/drive_c/python

run() {
  # Python can't start under Wine if a standard stream is a file, so all three are pipes.
  true | wine "$python/python.exe" "$@" 2>&1 | cat
}

if [ ! -e "$python/ready" ]; then
  mkdir -p "$WINEPREFIX"
  wine wineboot --init
  wine winecfg -v win10
  rm -rf "$python"
  if [ -n "${WINDOWS_PYTHON:-}" ]; then
    cp -r "$WINDOWS_PYTHON" "$python"
  else
    micromamba create --yes --quiet --prefix "$python" --platform win-64 --channel conda-forge python=3.12
  fi
  # micromamba on Linux makes a `lib` beside `Lib`, and Wine would find either. Wine's WMI crashes `platform`.
  rm -rf "$python/lib" "$python/DLLs/_wmi.pyd"
  # numpy needs functions that Wine's C runtime lacks, and a portable build takes the system's runtime.
  cp --remove-destination "$python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32/"
  # Wine 8 has no CopyFile2, and shutil does without it.
  echo 'import _winapi; vars(_winapi).pop("CopyFile2", None)' >"$python/Lib/site-packages/wine.pth"
  run -m ensurepip
  run -m pip install --quiet --no-compile --no-warn-script-location --editable ".[dev,portable]"
  touch "$python/ready"
fi

[ $# -gt 0 ] || set -- -m pytest -n auto
run "$@"
