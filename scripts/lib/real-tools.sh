# shellcheck shell=bash
# Installs the real kubectl, helm and tofu under target/tools/. Source it from the repository root,
# after tools.sh.

KUBECTL_VERSION=1.34.3
HELM_VERSION=4.2.0
TOFU_VERSION=1.11.5

install_real_tools() {
  if has_micromamba; then
    install_once tools "$KUBECTL_VERSION $HELM_VERSION $TOFU_VERSION" install_tools
  fi
}

install_tools() {
  from_conda_forge "$1" "kubernetes-client=$KUBECTL_VERSION" "kubernetes-helm=$HELM_VERSION" \
    "opentofu=$TOFU_VERSION"
}
