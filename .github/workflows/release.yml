# A tag such as v0.1.0 drafts a release. A run by hand only builds. See docs/releasing.md.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    name: Test the crates on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "v$(cargo pkgid --locked remit | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME"
      - run: cargo test --locked --workspace --lib --exclude remit-app --exclude remit-tests --exclude remit-fuzz

  package:
    name: Build ${{ matrix.bundles }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu with WebKitGTK 4.1: programs need the glibc that they were built with.
          - { os: ubuntu-22.04, bundles: "deb,rpm,appimage" }
          - { os: windows-2025, bundles: "nsis,msi" }
          - { os: macos-15, bundles: "app,dmg" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    env:
      BUNDLES: ${{ matrix.bundles }}
      HAS_AZURE_KEY: ${{ secrets.AZURE_CLIENT_SECRET != '' }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Install what the AppImage tools need
        if: runner.os == 'Linux'
        run: sudo apt-get update -qq && sudo apt-get install -qq libfuse2 patchelf xdg-utils
      - name: Install the signer
        if: runner.os == 'Windows' && env.HAS_AZURE_KEY == 'true'
        run: cargo install --locked artifact-signing-cli@0.12.0

      # Apart from the next steps, so that no dependency's build script sees a key.
      - name: Build both programs
        run: scripts/package --build-only

      - name: Bundle for Linux
        if: runner.os == 'Linux'
        run: scripts/package --no-build -- --bundles "$BUNDLES"

      - name: Bundle for Windows, signed if there is a key
        if: runner.os == 'Windows'
        env:
          AZURE_CLIENT_ID: ${{ secrets.AZURE_CLIENT_ID }}
          AZURE_CLIENT_SECRET: ${{ secrets.AZURE_CLIENT_SECRET }}
          AZURE_TENANT_ID: ${{ secrets.AZURE_TENANT_ID }}
          AZURE_ARTIFACT_SIGNING_ACCOUNT: ${{ vars.AZURE_ARTIFACT_SIGNING_ACCOUNT }}
          AZURE_ARTIFACT_SIGNING_CERTIFICATE_PROFILE: ${{ vars.AZURE_ARTIFACT_SIGNING_CERTIFICATE_PROFILE }}
          ENDPOINT: ${{ vars.AZURE_ARTIFACT_SIGNING_ENDPOINT }}
        run: |
          options=(--bundles "$BUNDLES")
          if [[ $HAS_AZURE_KEY == true ]]; then
            signer="artifact-signing-cli -e ${ENDPOINT:?} -d Remit %1"
            jq -n --arg signer "$signer" '{bundle: {windows: {signCommand: $signer}}}' >target/signing.json
            options+=(--config ../target/signing.json)
          else
            echo "::warning::There is no signing key, so SmartScreen will warn about these installers."
          fi
          scripts/package --no-build -- "${options[@]}"

      - name: Bundle for macOS, signed and notarized if there are keys
        if: runner.os == 'macOS'
        env:
          APPLE_CERTIFICATE: ${{ secrets.APPLE_CERTIFICATE }}
          APPLE_CERTIFICATE_PASSWORD: ${{ secrets.APPLE_CERTIFICATE_PASSWORD }}
          APPLE_SIGNING_IDENTITY: ${{ secrets.APPLE_SIGNING_IDENTITY }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
        run: |
          # The bundler takes an empty variable for a key.
          if [[ -z $APPLE_CERTIFICATE || -z $APPLE_ID ]]; then
            unset APPLE_ID APPLE_PASSWORD APPLE_TEAM_ID
            echo "::warning::The app is not notarized, so Gatekeeper will warn about it."
          fi
          if [[ -z $APPLE_CERTIFICATE ]]; then
            unset APPLE_CERTIFICATE APPLE_CERTIFICATE_PASSWORD APPLE_SIGNING_IDENTITY
          fi
          scripts/package --no-build -- --bundles "$BUNDLES"

      - name: Check that each installer holds both programs
        run: scripts/check-installers

      - uses: actions/upload-artifact@v5
        with:
          name: ${{ runner.os }}
          path: target/release/installers
          if-no-files-found: error

  draft:
    name: Draft the release
    if: github.ref_type == 'tag'
    needs: [test, package]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: installers
          merge-multiple: true
      - name: Write the checksums, signed if there is a key
        working-directory: installers
        env:
          GPG_KEY: ${{ secrets.GPG_KEY }}
          GPG_PASSPHRASE: ${{ secrets.GPG_PASSPHRASE }}
        run: |
          sha256sum -- Remit* >SHA256SUMS
          if [[ -n $GPG_KEY ]]; then
            gpg --batch --import <<<"$GPG_KEY"
            gpg --batch --pinentry-mode loopback --passphrase-fd 0 --armor --detach-sign SHA256SUMS <<<"$GPG_PASSPHRASE"
          else
            echo "::warning::No GPG key is configured, so the checksums are not signed."
          fi
      - name: Create the draft
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" installers/* --draft --verify-tag --generate-notes --title "Remit $GITHUB_REF_NAME"
