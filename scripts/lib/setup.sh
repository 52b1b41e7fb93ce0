# shellcheck shell=bash
# Checks the toolchain and installs missing system packages. Source it from the repository root.

# shellcheck disable=SC2034
WINDOW_TEST_PACKAGES=(webkit2gtk-driver xvfb xdotool openbox fonts-dejavu-core procps)

fail() {
  echo "$*" >&2
  exit 1
}

require_version() {
  local name=$1 found=$2 least=$3 where=$4
  [[ -n $found && $(printf '%s\n' "$least" "$found" | sort -V | head -n 1) == "$least" ]] ||
    fail "Remit needs $name $least or later, and found ${found:-none}. See $where"
}

require_toolchain() {
  require_version Rust "$(rustc --version 2>/dev/null | cut -d ' ' -f 2)" 1.95 https://rustup.rs
  local node least=20.19
  node=$(node --version 2>/dev/null | tr -d v) || true
  # Vite skips the versions in between.
  [[ $node != 2[12].* ]] || least=22.12
  require_version Node.js "$node" $least https://nodejs.org
  command -v npm >/dev/null || fail "Remit needs npm. See https://nodejs.org"
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  else
    command -v sudo >/dev/null || fail "There is no sudo here. Have an administrator run: $*"
    sudo "$@"
  fi
}

# Installs what building needs, and the packages named.
# A name counts as installed if any package provides it. Asks for root only if one is missing.
install_packages() {
  set -- build-essential pkg-config libwebkit2gtk-4.1-dev librsvg2-dev "$@"
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so install the equivalents yourself: $*" >&2
    return
  fi
  local package installed missing=()
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package} ${Provides} \n' |
    grep '^installed ' | tr -d ,)
  for package in "$@"; do
    [[ $installed == *" $package "* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing system packages: ${missing[*]}" >&2
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}
