#!/bin/sh
# Installs whichever Debian packages of the named groups are missing.
#
# usage: install-packages.sh GROUP...
set -eu

# Other builds of Node.js bring their own npm, and conflict with Debian's.
npm_unless_present() { command -v npm >/dev/null || echo npm; }

packages_of() {
  case $1 in
    build) echo g++ make cmake ninja-build pkg-config python3 help2man catch2 libboost-dev libcli11-dev \
                libspdlog-dev libfmt-dev libz3-dev nlohmann-json3-dev node-dagre-layout ;;
    c) echo libclang-19-dev libclang-cpp19-dev llvm-19-dev libc6-dev-i386 ;;
    c-tests) echo gcc-multilib clang libclang-rt-dev clang-19 python3-pytest ;;
    test) echo z3 cvc5 ;;
    bench) echo parallel python3-matplotlib python3-tqdm python3-yaml time z3 cvc5 ;;
    script-tests) echo python3-pytest openssh-client openssh-server ;;
    package) echo dpkg-dev file ;;
    install-tests) echo python3-pytest ccache git man-db ;;
    outputs) echo graphviz texlive-latex-base texlive-latex-recommended texlive-pictures texlive-science lmodern \
                  poppler-utils chromium chromium-driver firefox-esr fonts-dejavu-core \
                  python3-pytest python3-selenium python3-jsonschema ;;
    editors) echo vim texlive-latex-base texlive-latex-recommended python3-pytest
             npm_unless_present ;;
    sanitizers) echo clang-19 libclang-rt-19-dev ;;
    lint) echo clang-format clang-tidy-19 flake8 mypy python3-typeshed shellcheck
          npm_unless_present ;;
    *) echo "$0: there is no package group '$1'" >&2; exit 2 ;;
  esac
}

wanted=
for group in "$@"; do wanted="$wanted $(packages_of "$group")"; done

if ! command -v apt-get >/dev/null; then
  echo "This is not Debian or Ubuntu. Make sure that you have the equivalents of:$wanted" >&2
  exit 0
fi

missing=
for package in $wanted; do
  dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing missing packages:$missing"
as_root=
[ "$(id -u)" -eq 0 ] || as_root=sudo
$as_root apt-get update -qq

# What is lost without a package that some systems lack. Nothing for the others.
loss_without() {
  case $1 in
    cvc5) echo "the checks against it will be skipped" ;;
    libclang-19-dev | libclang-cpp19-dev | llvm-19-dev) echo "C files cannot be read" ;;
    libc6-dev-i386 | gcc-multilib) echo "C files cannot be read with -m32" ;;
  esac
}

available=
for package in $missing; do
  loss=$(loss_without "$package")
  if [ -n "$loss" ] && ! apt-cache show "$package" >/dev/null 2>&1; then
    echo "This system has no package $package, so $loss."
  else
    available="$available $package"
  fi
done
# shellcheck disable=SC2086 # One word per package.
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $available
