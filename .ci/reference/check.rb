# frozen_string_literal: true

# Usage: ruby .ci/reference/check.rb RI_FOLDER
# Asks `ri` for each public method of the gem, and prints those that it does not find.
require 'pgn'
require 'rdoc/rdoc'
require 'rdoc/ri/driver'
require_relative '../release/api'

ri = RDoc::RI::Driver.new(RDoc::RI::Driver.process_args(['--no-standard-docs', '--doc-dir', ARGV.fetch(0)]))
names = Release::Api.new.method_names
missing = names.reject do |name|
  # For a page that it cannot load, ri makes up an entry with no parameter list.
  ri.lookup_method(name.sub('.', '::')).flat_map(&:last).any? { _1.name == name[/[#.](.+)/, 1] && _1.params }
rescue RDoc::RI::Driver::NotFoundError
  false
end

missing.each { puts "ri has no entry for #{_1}" }
puts "ri has #{names.size - missing.size} of #{names.size} public methods."
exit missing.empty?
