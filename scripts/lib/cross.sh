# shellcheck shell=bash
# Holds the Windows and macOS code to account from Linux. Source it from the repository root,
# after setup.sh and tools.sh. It needs micromamba, for the source of Rust's standard library.

# Not -msvc: MinGW links without Microsoft's libraries, and Remit's code is the same for both.
WINDOWS=x86_64-pc-windows-gnu
MACOS=aarch64-apple-darwin

install_cross() {
  install_packages gcc-mingw-w64-x86-64-win32 wine wine64
  install_once sysroot "$(rustc --version | cut -d ' ' -f 2)" install_sysroot
  install_once wine "$(dpkg-query --show --showformat='${Version}' wine)" install_wine_prefix
}

lint_for_windows() {
  lint_for "$WINDOWS"
}

lint_for_macos() {
  # With this set, the one dependency that has Objective-C in it does not compile that.
  DOCS_RS=1 lint_for "$MACOS"
}

# The tests of the process runner and of the store, as a Windows program.
test_under_wine() {
  local programs program status=0
  programs=$(cargo_for "$WINDOWS" test -p remit-process -p remit-store --lib --no-run --message-format=json-render-diagnostics |
    sed -n 's/.*"executable":"\([^"]*\)".*/\1/p') || return
  [[ -n $programs ]] || status=1
  while read -r program; do
    in_wine target/tools/wine wine "$program" --skip export_bindings </dev/null 2>&1 |
      tee target/tools/wine/last-run.log || status=1
    grep -q '^test result: ok\. [1-9]' target/tools/wine/last-run.log || status=1
  done <<<"$programs"
  in_wine target/tools/wine wineserver --kill || true
  ((status == 0)) || fail "Under wine, a test failed or none ran."
}

lint_for() {
  cargo_for "$1" clippy --workspace --exclude remit-tests --exclude remit-fuzz --all-targets -- -D warnings
}

# The flags reach only the target's crates, so macros and build scripts are shared with other builds.
cargo_for() {
  local target=$1 verb=$2
  shift 2
  CARGO_INCREMENTAL=0 CARGO_ENCODED_RUSTFLAGS="--sysroot=$PWD/target/tools/sysroot"$'\x1f-Cdebuginfo=0' \
    cargo "$verb" --locked --target "$target" "$@"
}

# Has no display and no part of the user's environment. Wine fetches neither Mono nor Gecko.
in_wine() {
  local folder
  folder=$(realpath "$1")
  shift
  env -i PATH=/usr/bin:/bin LANG=C.UTF-8 HOME="$folder/home" WINEPREFIX="$folder/prefix" \
    WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' "$@"
}

# The standard library for both, built from source. Nothing is linked for macOS.
install_sysroot() {
  local folder=$1 work=$1/work
  from_conda_forge "$work/source" --no-deps "rust-src=$(rustc --version | cut -d ' ' -f 2)" || return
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

install_wine_prefix() {
  local folder=$1 random=$1/prefix/drive_c/windows/system32/bcryptprimitives.dll
  mkdir -p "$folder/home" &&
    in_wine "$folder" wineboot --init &&
    in_wine "$folder" wineserver --wait || return
  # Rust's programs get random numbers from this library, which Wine 8.0 lacks.
  [[ -e $random ]] || x86_64-w64-mingw32-gcc -shared -o "$random" -x c - -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
  return RtlGenRandom(bytes, count);
}
C
}
