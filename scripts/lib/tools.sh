# shellcheck shell=bash
# Installs programs for the tests under target/tools/. Source it from the repository root.

# The stamp is written last, so an interrupted install starts again. It names the folder
# because a virtual environment stops working when it is moved.
install_once() {
  local name=$1 version=$2 installer=$3 folder
  mkdir -p target/tools
  folder="$(cd target/tools && pwd -P)/$name"
  if [[ -f $folder/.installed && $(<"$folder/.installed") == "$version $folder" ]]; then
    return
  fi
  echo "Installing $name ($version) in target/tools/$name" >&2
  rm -rf "$folder"
  "$installer" "$folder" || return
  echo "$version $folder" >"$folder/.installed"
}

has_micromamba() {
  command -v micromamba >/dev/null
}

from_conda_forge() {
  local folder=$1
  shift
  micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@"
}
