# frozen_string_literal: true

# Writes a Makefile that calls cargo, so that building needs no gem beyond Ruby's own.
# With --checkout it builds in the workspace's target/, and keeps that for the next build.
# With --cross, RbConfig describes another platform's Ruby, as rake-compiler arranges, and RUST_TARGET is set.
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

rust_target = ENV.fetch('CARGO_BUILD_TARGET', nil)
if ARGV.include?('--cross')
  rust_target = ENV.fetch('RUST_TARGET')
  # That Ruby cannot run here, so rb-sys is told what it would have answered.
  config.merge('CROSS_COMPILING' => 'yes').each do |key, value|
    settings << "RBCONFIG_#{key}=#{quoted(value.to_s.tr("\n", ' '))}" if key.match?(/\A\w+\z/)
  end
end

# Rust links musl statically by default, and then cannot make a shared library.
if (rust_target || config['host_os']).include?('musl')
  settings << "RUSTFLAGS=#{quoted("#{ENV.fetch('RUSTFLAGS', '')} -C target-feature=-crt-static".strip)}"
end

if File.read("#{config['rubyarchhdrdir']}/ruby/config.h").include?('HAVE_STDCKDINT_H')
  # bindgen reads only the target's own variable, if that is set.
  variable = "BINDGEN_EXTRA_CLANG_ARGS_#{rust_target&.tr('-', '_')}"
  variable = 'BINDGEN_EXTRA_CLANG_ARGS' unless ENV.key?(variable)
  clang_arguments = "#{ENV.fetch(variable, '')} -idirafter #{"#{__dir__}/include".shellescape}"
  settings << "#{variable}=#{quoted(clang_arguments.strip)}"
end

kept_target = ENV.fetch('CARGO_TARGET_DIR') do
  File.join(root, system_ruby ? 'target' : "target/ruby-#{series}") if ARGV.include?('--checkout')
end
target = quoted(kept_target || 'target')
settings << "CARGO_BUILD_TARGET=#{quoted(rust_target)}" if rust_target
built = [target, *rust_target, 'release'].join('/')

# Ruby's own symbols are there once it loads the library, which Apple's linker must be told.
build = macos ? 'rustc' : 'build'
link_arguments = macos ? '-- -C link-arg=-Wl,-undefined,dynamic_lookup' : ''
library = "pgn2_native.#{config['DLEXT']}"

# RubyGems runs RDoc next. The gem works without the outline, so make is told to go on if this fails.
write_outline = "-#{quoted(RbConfig.ruby)} -I \"$(DESTDIR)$(sitearchdir)\" -I #{quoted("#{root}/lib")} " \
                "#{quoted("#{root}/ext/reference/write.rb")}"

File.write('Makefile', <<~MAKE)
  # RubyGems and rake-compiler set these two to choose where the library goes.
  sitearchdir = #{config['sitearchdir']}
  target_prefix = /pgn/native/#{series}
  folder = $(DESTDIR)$(sitearchdir)$(target_prefix)

  .PHONY: all install clean

  all:
  \tenv -u RUBY #{settings.join(' ')} #{quoted(cargo)} #{build} --release --package pgn2_native \\
  \t  --manifest-path #{quoted("#{root}/Cargo.toml")} --target-dir #{target} #{link_arguments}
  \tcp #{built}/libpgn2_native.#{macos ? 'dylib' : 'so'} #{library}

  # Renamed into place, because writing over a library would crash the programs that have it loaded.
  install:
  \tmkdir -p "$(folder)"
  \tcp #{library} "$(folder)/draft.$$$$" && mv -f "$(folder)/draft.$$$$" "$(folder)/#{library}"
  \t#{write_outline unless ARGV.include?('--checkout')}
  \t#{'rm -rf target' unless kept_target}

  clean:
  \trm -f #{library}
MAKE
