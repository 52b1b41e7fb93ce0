# shellcheck shell=bash
# Installs the real aws, and moto to answer it, under target/tools/. Source it after real-clis.sh.

AWS_CURRENT_VERSION=2.36.47
MOTO_VERSION=5.2.7

install_real_aws() {
  install_once moto "$MOTO_VERSION" install_moto || return
  install_once aws-distro distribution install_distribution_aws || return
  if has_micromamba; then
    install_once aws-current "$AWS_CURRENT_VERSION" install_current_aws
  fi
}

# The `server` extra would add the dependencies of every service. IAM and STS need only Flask.
install_moto() {
  local folder=$1
  python3 -m venv "$folder" || return
  "$folder/bin/python" -m pip install --quiet --disable-pip-version-check --compile \
    "moto==$MOTO_VERSION" flask flask-cors
}

# Unpacks the package and whichever of its dependencies this system lacks.
install_distribution_aws() {
  local folder=$1 archive packages
  local modules=$folder/usr/lib/python3/dist-packages
  mapfile -t packages < <(apt-get --simulate --reinstall --no-install-recommends install awscli |
    awk '$1 == "Inst" { print $2 }')
  mkdir -p "$folder/bin" && (cd "$folder" && apt-get -qq download "${packages[@]}") || return
  for archive in "$folder"/*.deb; do
    dpkg-deb -x "$archive" "$folder" && rm "$archive" || return
  done
  /usr/bin/python3 -m compileall -qq "$modules"
  printf '#!/bin/sh\nPYTHONPATH="%s" exec /usr/bin/python3 "%s" "$@"\n' \
    "$modules" "$folder/usr/bin/aws" >"$folder/bin/aws"
  chmod +x "$folder/bin/aws"
}

install_current_aws() {
  from_conda_forge "$1" "awscli=$AWS_CURRENT_VERSION"
}
