# frozen_string_literal: true

desc 'Time pgn2 beside its peers; rake "bench[check,memory]" runs the rows that mention a word'
task :bench do |_, words|
  sh 'bin/setup', verbose: false
  ruby 'bench/run.rb', *words.to_a, verbose: false
end
