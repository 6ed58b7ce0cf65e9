# frozen_string_literal: true

require 'rake/extensiontask'
require 'rubygems/package_task'

spec = Gem::Specification.load('pgn2.gemspec')

Gem::PackageTask.new(spec).define

Rake::ExtensionTask.new('pgn2_native', spec) do |extension|
  extension.lib_dir = "lib/pgn/native/#{RUBY_VERSION[/\d+\.\d+/]}"
  extension.config_options << '--checkout'
  # From the extension's own folder, which is all that rake-compiler would watch.
  extension.source_pattern = '../../{Cargo.{toml,lock},ext/*/Cargo.toml,ext/*/{src,include}/**/*.*}'
end

desc 'Run the Rust tests and the specs'
task(:test) { sh 'bin/test' }

desc 'Time pgn2 beside its peers; rake "bench[check,memory]" runs the rows that mention a word'
task :bench do |_, words|
  sh 'bin/setup', verbose: false
  ruby 'bench/run.rb', *words.to_a, verbose: false
end

task default: :test
