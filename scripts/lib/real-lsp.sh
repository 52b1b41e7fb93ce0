# shellcheck shell=bash
# Installs real language servers under target/tools/. Source it from the repository root, after
# real-clis.sh.

PYRIGHT_VERSION=1.1.414
PYLSP_VERSION=1.15.0
TYPESCRIPT_7_VERSION=7.1.2
TYPESCRIPT_5_VERSION=5.9.3
# The last that runs on Node.js 20.
TYPESCRIPT_SERVER_VERSION=5.3.0
GOPLS_VERSION=0.20.0
GO_VERSION=1.26.3

install_real_language_servers() {
  install_once pyright "$PYRIGHT_VERSION" install_pyright
  install_once pylsp "$PYLSP_VERSION" install_pylsp
  install_once typescript-7 "$TYPESCRIPT_7_VERSION" install_typescript_7
  install_once typescript-5 "$TYPESCRIPT_5_VERSION+$TYPESCRIPT_SERVER_VERSION" install_typescript_5
  if has_micromamba; then
    install_once gopls "$GOPLS_VERSION+$GO_VERSION" install_gopls
  fi
  if has_rust_analyzer_package; then
    install_once rust-analyzer distribution install_rust_analyzer
  else
    echo "This distribution has no rust-web-analyzer, so rust-analyzer is not tested." >&2
  fi
}

has_rust_analyzer_package() {
  apt-cache show rust-web-analyzer &>/dev/null
}

# In the layout of a global install, which is how people have them.
install_from_npm() {
  local folder=$1
  shift
  npm install --global --prefix "$folder" --ignore-scripts --no-audit --no-fund --silent "$@"
}

install_pyright() {
  install_from_npm "$1" "pyright@$PYRIGHT_VERSION"
}

install_typescript_7() {
  install_from_npm "$1" "typescript@$TYPESCRIPT_7_VERSION"
}

install_typescript_5() {
  install_from_npm "$1" "typescript@$TYPESCRIPT_5_VERSION" \
    "typescript-language-server@$TYPESCRIPT_SERVER_VERSION"
}

install_pylsp() {
  local folder=$1
  python3 -m venv "$folder" || return
  "$folder/bin/python" -m pip install --quiet --disable-pip-version-check \
    "python-lsp-server==$PYLSP_VERSION"
}

install_gopls() {
  from_conda_forge "$1" "gopls=$GOPLS_VERSION" "go-nocgo=$GO_VERSION"
}

# rustup's would change the developer's toolchain, so this is Debian's with its libraries.
install_rust_analyzer() {
  local folder=$1 needs package
  needs=$(apt-cache depends --recurse --important rust-web-analyzer |
    grep -E '^lib(std-rust|llvm|z3|edit)') || return
  mkdir -p "$folder" || return
  (
    cd "$folder" && xargs apt-get -qq download rust-web-analyzer <<<"$needs" || exit
    for package in *.deb; do
      dpkg-deb -x "$package" . && rm "$package" || exit
    done
  )
}
