# shellcheck shell=bash
# Installs the real gcloud under target/tools/. Source it from the repository root, after
# real-clis.sh.

GCLOUD_VERSION=588.0.0

install_real_gcloud() {
  if has_micromamba; then
    install_once gcloud "$GCLOUD_VERSION" install_gcloud
  fi
}

install_gcloud() {
  from_conda_forge "$1" "google-cloud-sdk=$GCLOUD_VERSION"
}
