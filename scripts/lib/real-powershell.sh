# shellcheck shell=bash
# Installs the real PowerShell under target/tools/. Source it from the repository root, after
# tools.sh.

POWERSHELL_VERSION=7.6.6

install_real_powershell() {
  if has_micromamba; then
    install_once powershell "$POWERSHELL_VERSION" install_powershell
  fi
}

install_powershell() {
  from_conda_forge "$1" "powershell=$POWERSHELL_VERSION"
}
