# frozen_string_literal: true

# Writes a Makefile that calls cargo, so that building needs no gem beyond Ruby's own.
# With --checkout it builds in the workspace's target/, and keeps that for the next build.
require 'rbconfig'
require 'shellwords'

config = RbConfig::CONFIG
root = File.expand_path('../..', __dir__)
series = RUBY_VERSION[/\d+\.\d+/]
macos = config['host_os'].include?('darwin')

def program(name, *other_folders)
  folders = ENV.fetch('PATH', '').split(File::PATH_SEPARATOR) + other_folders
  folders.map { |folder| File.expand_path(name, folder) }.find { |path| File.file?(path) && File.executable?(path) }
end

def quoted(word) = word.shellescape.gsub('$', '$$')

cargo = program('cargo', File.join(ENV.fetch('CARGO_HOME') { "#{ENV.fetch('HOME', '')}/.cargo" }, 'bin'))
rust_version = File.read("#{root}/Cargo.toml")[/^rust-version = "(.+)"/, 1]
abort "Building pgn2 needs Rust #{rust_version} or later, and libclang. Get Rust from https://rustup.rs" unless cargo

# rb-sys starts over whenever RUBY changes. Unset, it means the Ruby on the path, as it does for a plain `cargo build`.
system_ruby = [program('ruby'), '/usr/bin/ruby'].all? { |ruby| ruby && File.identical?(ruby, RbConfig.ruby) }
settings = system_ruby ? [] : ["RUBY=#{quoted(RbConfig.ruby)}"]

if File.read("#{config['rubyarchhdrdir']}/ruby/config.h").include?('HAVE_STDCKDINT_H')
  clang_arguments = "#{ENV.fetch('BINDGEN_EXTRA_CLANG_ARGS', '')} -idirafter #{"#{__dir__}/include".shellescape}"
  settings << "BINDGEN_EXTRA_CLANG_ARGS=#{quoted(clang_arguments.strip)}"
end

kept_target = ENV.fetch('CARGO_TARGET_DIR') do
  File.join(root, system_ruby ? 'target' : "target/ruby-#{series}") if ARGV.include?('--checkout')
end
target = quoted(kept_target || 'target')

# Ruby's own symbols are there once it loads the library, which Apple's linker must be told.
build = macos ? 'rustc' : 'build'
link_arguments = macos ? '-- -C link-arg=-Wl,-undefined,dynamic_lookup' : ''
library = "pgn2_native.#{config['DLEXT']}"

File.write('Makefile', <<~MAKE)
  # RubyGems and rake-compiler set these two to choose where the library goes.
  sitearchdir = #{config['sitearchdir']}
  target_prefix = /pgn/native/#{series}
  folder = $(DESTDIR)$(sitearchdir)$(target_prefix)

  .PHONY: all install clean

  all:
  \tenv -u RUBY #{settings.join(' ')} #{quoted(cargo)} #{build} --release --package pgn2_native \\
  \t  --manifest-path #{quoted("#{root}/Cargo.toml")} --target-dir #{target} #{link_arguments}
  \tcp #{target}/release/libpgn2_native.#{macos ? 'dylib' : 'so'} #{library}

  # Renamed into place, because writing over a library would crash the programs that have it loaded.
  install:
  \tmkdir -p "$(folder)"
  \tcp #{library} "$(folder)/draft.$$$$" && mv -f "$(folder)/draft.$$$$" "$(folder)/#{library}"
  \t#{'rm -rf target' unless kept_target}

  clean:
  \trm -f #{library}
MAKE
