name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Build the source gem, and the outline for ri
        run: |
          bin/setup
          rake gem reference
      - name: Check that the tag is the gem's version
        if: github.ref_type == 'tag'
        run: test -f "pkg/pgn2-${GITHUB_REF_NAME#v}.gem"
      - uses: actions/upload-artifact@v4
        with:
          name: gem-source
          path: pkg/*.gem
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: reference
          path: reference/
          if-no-files-found: error

  precompiled:
    needs: source
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        platform:
          - x86_64-linux
          - x86_64-linux-musl
          - aarch64-linux
          - aarch64-linux-musl
          - x86_64-darwin
          - arm64-darwin
    env:
      PLATFORM: ${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: reference
          path: reference
      - uses: ruby/setup-ruby@v1
        with:
          ruby-version: '3.4'
      - name: Install the rb-sys-dock that goes with the locked crate
        run: gem install rb_sys --version "$(grep -A1 -x 'name = "rb-sys"' Cargo.lock | grep -oE '[0-9]+(\.[0-9]+)+')"
      # Not --build, which starts with `bundle install`: the Gemfile names no source.
      - name: Cross-compile
        run: rb-sys-dock --platform "$PLATFORM" --ruby-versions 3.1,3.2,3.3,3.4,4.0 -- rake "native:$PLATFORM" gem
      - uses: actions/upload-artifact@v4
        with:
          name: gem-${{ matrix.platform }}
          path: pkg/pgn2-*-${{ matrix.platform }}.gem
          if-no-files-found: error

  try:
    needs: precompiled
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: x86_64-linux, runner: ubuntu-24.04 }
          - { platform: x86_64-linux-musl, runner: ubuntu-24.04, image: 'ruby:3.4-alpine' }
          - { platform: aarch64-linux, runner: ubuntu-24.04-arm }
          - { platform: aarch64-linux-musl, runner: ubuntu-24.04-arm, image: 'ruby:3.4-alpine' }
          - { platform: x86_64-darwin, runner: macos-15-intel }
          - { platform: arm64-darwin, runner: macos-15 }
    env:
      IMAGE: ${{ matrix.image }}
      TRIAL: gem install --local gems/*.gem && pgn2 check data/samples/classics.pgn
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: gem-${{ matrix.platform }}
          path: gems
      - uses: ruby/setup-ruby@v1
        with:
          ruby-version: '3.4'
      - if: ${{ !matrix.image }}
        run: sh -c "$TRIAL"
      - if: matrix.image
        run: docker run --rm --volume "$PWD:/checkout" --workdir /checkout "$IMAGE" sh -c "$TRIAL"

  draft:
    if: github.ref_type == 'tag'
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: gem-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag ./*.gem
        env:
          GH_TOKEN: ${{ github.token }}
