#!/bin/sh
# Puts Firefox's WebDriver, which Debian 12 lacks, into BUILD/geckodriver from conda-forge, unless there is one.
#
# usage: install-geckodriver.sh BUILD
set -eu

if command -v geckodriver >/dev/null || [ -x "$1/geckodriver/bin/geckodriver" ]; then exit 0; fi
if ! command -v micromamba >/dev/null; then
  echo "$0: the page's tests need geckodriver. Put it on the PATH, or install micromamba, which fetches it." >&2
  exit 1
fi
micromamba create --quiet --yes --prefix "$(realpath -m "$1")/geckodriver" --override-channels --channel conda-forge geckodriver
