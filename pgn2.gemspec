# frozen_string_literal: true

require_relative 'lib/pgn/version'

Gem::Specification.new do |spec|
  spec.name = 'pgn2'
  spec.version = PGN::VERSION
  spec.authors = ['The pgn2 contributors']
  spec.summary = 'A chess toolkit with a Rust core: PGN, FEN, rules, engines, books, tablebases and diagrams'
  spec.description = 'Reads, replays, searches and rewrites chess games at native speed, from Ruby or the pgn2 command.'
  spec.license = 'MIT'
  spec.metadata['rubygems_mfa_required'] = 'true'

  spec.required_ruby_version = '>= 3.1'
  spec.requirements = ['Rust and libclang, to build from source']

  # Listed without git, which a source archive doesn't have.
  patterns = %w[
    {README.md,CHANGELOG.md,LICENSE,Cargo.toml,Cargo.lock} docs/**/* data/**/* exe/* lib/**/*.{rb,txt}
    sig/**/*.rbs ext/**/*
  ]
  spec.files = Dir.glob(patterns, base: __dir__).grep_v(%r{\Aext/[^/]+/(?:tests|target)/})
                  .select { |path| File.file?(File.join(__dir__, path)) }
  spec.bindir = 'exe'
  spec.executables = ['pgn2']
  spec.extensions = ['ext/pgn2_native/extconf.rb']
  # RDoc reads only the outline that the build writes. ext/reference/write.rb says why.
  spec.rdoc_options = ['--exclude', '\A(?!reference)', 'reference']
end
