# shellcheck shell=bash
# Builds for Windows, and checks the macOS code, from Linux. Source it from the repository root,
# after setup.sh and tools.sh. It needs micromamba, for the source of Rust's standard library.

# Not -msvc: MinGW links without Microsoft's libraries, and Remit's code is the same for both.
WINDOWS=x86_64-pc-windows-gnu
MACOS=aarch64-apple-darwin
WINDOWS_PACKAGES=(--workspace --exclude remit-fuzz)

install_cross() {
  install_packages gcc-mingw-w64-x86-64-win32
  install_once sysroot "$(rust_version)" install_sysroot
}

rust_version() {
  rustc --version | cut -d ' ' -f 2
}

lint_for_windows() {
  lint_for "$WINDOWS"
  # As a release has them: without the features that the tests switch on.
  cargo_for "$WINDOWS" clippy -p remit-app -p remit -- -D warnings
}

lint_for_macos() {
  # With this set, the one dependency that has Objective-C in it does not compile that.
  DOCS_RS=1 lint_for "$MACOS"
}

# Both programs, with the features that the tests give their dependencies, so that all share one build.
build_debug_for_windows() {
  cargo_for "$WINDOWS" build "${WINDOWS_PACKAGES[@]}" --bins --test cli
}

build_release_for_windows() {
  install_once release-sysroot "$(rust_version)" install_release_sysroot
  SYSROOT=release-sysroot cargo_for "$WINDOWS" build --release -p remit-app -p remit
}

lint_for() {
  cargo_for "$1" clippy --workspace --exclude remit-tests --exclude remit-fuzz --all-targets -- -D warnings
}

# The flags reach only the target's crates, so macros and build scripts are shared with other builds.
cargo_for() {
  local target=$1 verb=$2 sysroot
  sysroot=$(realpath "target/tools/${SYSROOT-sysroot}")
  shift 2
  CARGO_INCREMENTAL=0 CARGO_ENCODED_RUSTFLAGS="--sysroot=$sysroot"$'\x1f-Cdebuginfo=0' \
    cargo "$verb" --locked --target "$target" "$@"
}

install_release_sysroot() {
  CARGO_PROFILE_DEV_OPT_LEVEL=3 install_sysroot "$1"
}

# The standard library for both, built from source. Nothing is linked for macOS.
install_sysroot() {
  local folder=$1 work=$1/work
  from_conda_forge "$work/source" --no-deps "rust-src=$(rust_version)" || return
  local library=$work/source/lib/rustlib/src/rust/library
  printf '[package]\nname = "empty"\nedition = "2024"\n[lib]\npath = "empty.rs"\n[workspace]\n' \
    >"$work/Cargo.toml"
  touch "$work/empty.rs"

  local step verb target libraries
  for step in "build $WINDOWS" "check $MACOS"; do
    read -r verb target <<<"$step"
    libraries=$folder/lib/rustlib/$target/lib
    RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$library CARGO_PROFILE_DEV_DEBUG=false \
      CARGO_PROFILE_DEV_DEBUG_ASSERTIONS=false cargo "$verb" --quiet --target "$target" \
      -Zbuild-std=std,panic_unwind,test --manifest-path "$work/Cargo.toml" --target-dir "$work/out" &&
      mkdir -p "$libraries" &&
      cp "$work/out/$target"/debug/deps/lib*.r* "$libraries" || return
  done
  for step in rsbegin rsend; do
    RUSTC_BOOTSTRAP=1 rustc --target "$WINDOWS" --emit=obj "$library/rtstartup/$step.rs" \
      -o "$folder/lib/rustlib/$WINDOWS/lib/$step.o" || return
  done
  rm -rf "$work"
}
