# shellcheck shell=bash
# Installs the real az and gh under target/tools/. Source it from the repository root.

AZ_VERSION=2.91.0
GH_CURRENT_VERSION=2.102.0

install_real_clis() {
  install_once az "$AZ_VERSION" install_az
  install_once gh-distro distribution install_distribution_gh
  if has_micromamba; then
    install_once gh-current "$GH_CURRENT_VERSION" install_current_gh
  fi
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
  from_conda_forge "$1" "gh=$GH_CURRENT_VERSION"
}
