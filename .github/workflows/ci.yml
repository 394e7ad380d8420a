name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, python: "3.11" }
          - { os: windows-latest, python: "3.12" }
          - { os: macos-latest, python: "3.12" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      PYTHONUTF8: "1"
    steps:
      - name: Keep line endings as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: python packaging/run.py test

  packages:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      image: debian:12
      # The Linux package is tried in a root of its own, which needs /proc mounted.
      options: --privileged --init
    steps:
      - name: Install Python and git
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates git python3 python3-venv
      - uses: actions/checkout@v7
        with:
          # The upgrade is tried over packages that are built from the last release's commit.
          fetch-depth: 0
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cache/touchmove-packaging/engine-*
            ~/.cache/touchmove-packaging/earlier-*
          key: compiled-${{ hashFiles('packaging/pins/*', 'packaging/engine/build.py', 'packaging/trial/earlier.py') }}
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
          generate-run-shell: false
      - run: .ci/run
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: dist/
          if-no-files-found: error
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: screenshots
          path: build/screenshots/

  windows:
    needs: packages
    runs-on: windows-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v8
        with:
          name: packages
          path: dist
      - name: Install
        run: Start-Process -Wait -FilePath (Get-Item dist/*-windows-setup.exe).FullName -ArgumentList /S
      - name: Ask for a ruling
        run: '& "$env:LOCALAPPDATA/Programs/Touchmove/command/touchmove.exe" rule g1 e2-e4'
      - name: Start the window, and play the engine
        run: python packaging/trial/first_move.py "$env:LOCALAPPDATA/Programs/Touchmove/Touchmove.exe"

  macos:
    needs: packages
    runs-on: macos-latest
    timeout-minutes: 15
    env:
      APP: /Applications/Touchmove.app
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v8
        with:
          name: packages
          path: dist
      - name: Sign the app ad hoc
        run: |
          archive=$(echo dist/*-macos-arm64.zip)
          ditto -x -k "$archive" unsigned
          codesign --force --sign - unsigned/Touchmove.app/Contents/MacOS/python
          codesign --force --sign - unsigned/Touchmove.app
          rm "$archive"
          ditto -c -k --keepParent unsigned/Touchmove.app "$archive"
      - name: Install
        run: |
          ditto -x -k dist/*-macos-arm64.zip /Applications
          codesign --verify --strict --verbose "$APP"
      - name: Ask for a ruling
        run: '"$APP/Contents/MacOS/touchmove" rule g1 e2-e4'
      - name: Start the window, and play the engine
        run: python packaging/trial/first_move.py "$APP/Contents/MacOS/touchmove"
      - uses: actions/upload-artifact@v7
        with:
          name: signed-app
          path: dist/*-macos-arm64.zip
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test, packages, windows, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: packages
      - name: Check that the tag names this version
        run: test -f "touchmove_${GITHUB_REF_NAME#v}_amd64.deb" && sha256sum --check SHA256SUMS
      - uses: actions/download-artifact@v8
        with:
          name: signed-app
      - name: Renew the checksums, now that the app is signed
        run: sha256sum -- [Tt]ouchmove* > SHA256SUMS
      - name: Attach the packages to a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
