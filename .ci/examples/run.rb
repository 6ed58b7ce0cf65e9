# frozen_string_literal: true

# Usage: ruby .ci/examples/run.rb [PAGE...], which runs the examples of those pages, or of README.md and docs/.
require_relative 'page'

paths = ARGV.empty? ? Dir["#{Examples::ROOT}/{README.md,docs/*.md}"] : ARGV
abort 'There are no pages.' if paths.empty?

failed = paths.count { |path| !Examples::Page.new(path).passes? }
puts "#{paths.size - failed} passed, #{failed} failed"
exit failed.zero?
