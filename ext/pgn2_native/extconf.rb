# frozen_string_literal: true

# Writes a Makefile that calls cargo, so that building needs no gem beyond Ruby's own.
require 'rbconfig'
require 'shellwords'

manifest = File.expand_path('Cargo.toml', __dir__).shellescape
library = "pgn2_native.#{RbConfig::CONFIG['DLEXT']}"

File.write('Makefile', <<~MAKE)
  all:
  \tRUBY=#{RbConfig.ruby.shellescape} cargo build --release --manifest-path #{manifest} --target-dir target
  \tcp target/release/libpgn2_native.so #{library}
MAKE
