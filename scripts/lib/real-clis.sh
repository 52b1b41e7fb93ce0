# shellcheck shell=bash
# Installs the real az and gh under target/tools/. Source it from the repository root.

AZ_VERSION=2.91.0
GH_CURRENT_VERSION=2.102.0

install_real_clis() {
  mkdir -p target/tools
  install_once az "$AZ_VERSION" install_az
  install_once gh-distro distribution install_distribution_gh
  if command -v micromamba >/dev/null; then
    install_once gh-current "$GH_CURRENT_VERSION" install_current_gh
  else
    echo "micromamba is not on PATH, so the current gh ($GH_CURRENT_VERSION) is not tested." >&2
  fi
}

# The stamp is written last, so an interrupted install starts again. It names the folder
# because a virtual environment stops working when it is moved.
install_once() {
  local name=$1 version=$2 installer=$3 folder
  folder="$(cd target/tools && pwd -P)/$name"
  if [[ -f $folder/.installed && $(<"$folder/.installed") == "$version $folder" ]]; then
    return
  fi
  echo "Installing $name ($version) in target/tools/$name" >&2
  rm -rf "$folder"
  "$installer" "$folder" || return
  echo "$version $folder" >"$folder/.installed"
}

install_az() {
  local folder=$1
  python3 -m venv "$folder" || return
  # Without byte code, az compiles hundreds of modules whenever it starts.
  "$folder/bin/python" -m pip install --quiet --disable-pip-version-check --compile \
    "azure-cli==$AZ_VERSION"
}

install_distribution_gh() {
  local folder=$1
  mkdir -p "$folder" &&
    (cd "$folder" && apt-get -qq download gh && dpkg-deb -x gh_*.deb . && rm gh_*.deb)
}

install_current_gh() {
  local folder=$1
  micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge \
    "gh=$GH_CURRENT_VERSION"
}
