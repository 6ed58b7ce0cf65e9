# frozen_string_literal: true

# Usage: ruby -Ilib ext/reference/write.rb [PATH]
# Writes the outline from which RDoc makes the pages of `ri`: each public class and method, with its comment.
#
# RDoc cannot read lib/ itself. Ruby 3.1's takes all that follows an endless method for that method's body, and it
# does not see what a Struct, `define_method` or a hook's `extend` adds. So the loaded classes are asked instead.
require 'fileutils'
require 'pgn'
require_relative 'outline'

path = ARGV.fetch(0) { File.expand_path('../../reference/pgn.rb', __dir__) }
outline = Reference::Outline.new(PGN, 'PGN', Object.const_source_location(:PGN)).to_s
FileUtils.mkdir_p(File.dirname(path))
# Without this line, RDoc takes the first comment that holds the word and a colon for the file's encoding.
File.write(path, "# encoding: UTF-8\n\n#{outline}")
