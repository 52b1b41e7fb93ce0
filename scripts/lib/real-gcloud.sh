# shellcheck shell=bash
# Installs the real gcloud under target/tools/. Source it from the repository root, after
# real-clis.sh.

GCLOUD_VERSION=588.0.0

install_real_gcloud() {
  if command -v micromamba >/dev/null; then
    install_once gcloud "$GCLOUD_VERSION" install_gcloud
  else
    echo "micromamba is not on PATH and Debian has no gcloud, so gcloud is not tested." >&2
  fi
}

install_gcloud() {
  local folder=$1
  micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge \
    "google-cloud-sdk=$GCLOUD_VERSION"
}
