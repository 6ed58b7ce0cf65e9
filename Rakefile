# frozen_string_literal: true

require 'rake/extensiontask'
require 'rubygems/package_task'

spec = Gem::Specification.load('pgn2.gemspec')

Gem::PackageTask.new(spec).define

# rb-sys's containers set both of these.
cross_platform = ENV.fetch('RUBY_TARGET', nil)
rubies = (ENV.fetch('RUBY_CC_VERSION', nil) if cross_platform)&.split(':') || [RUBY_VERSION]

# A precompiled gem builds nothing when it is installed, so it brings the outline for ri.
outline = 'reference/pgn.rb'
precompiled = spec.dup.tap { _1.files += [outline] }

desc 'Write the outline from which RDoc makes the pages of ri'
task reference: outline

file outline => (cross_platform ? [] : FileList['{lib,ext/reference}/**/*.rb']) do
  abort 'Run `rake reference` first, outside the container.' if cross_platform
  sh 'bin/setup', verbose: false
  ruby '-Ilib', 'ext/reference/write.rb', outline
end

Rake::ExtensionTask.new('pgn2_native', precompiled) do |extension|
  # Given several Rubies, rake-compiler adds the folder of each.
  extension.lib_dir = rubies.one? ? "lib/pgn/native/#{rubies.first[/\d+\.\d+/]}" : 'lib/pgn/native'
  # Otherwise the container's own Ruby would get a share in the gem for x86-64 Linux.
  extension.cross_compile = extension.no_native = !cross_platform.nil?
  extension.cross_platform = cross_platform
  extension.cross_config_options << '--cross'
  extension.config_options << '--checkout'
  # From the extension's own folder, which is all that rake-compiler would watch.
  extension.source_pattern = '../../{Cargo.{toml,lock},ext/*/Cargo.toml,ext/*/{src,include}/**/*.*}'
end

# Packing a gem for one foreign Ruby would otherwise build the library for this one too.
Rake::Task.tasks.each { _1.clear_prerequisites if _1.name.start_with?('lib/pgn/native/') } if cross_platform

desc 'Run the Rust tests and the specs'
task(:test) { sh 'bin/test' }

desc 'Time pgn2 beside its peers; rake "bench[check,memory]" runs the rows that mention a word'
task :bench do |_, words|
  sh 'bin/setup', verbose: false
  ruby 'bench/run.rb', *words.to_a, verbose: false
end

task default: :test
