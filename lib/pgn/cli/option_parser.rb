# frozen_string_literal: true

require 'optparse'

module PGN
  module CLI
    # Ruby's parser, except that a new option never spoils an abbreviation that once worked.
    #
    # An abbreviation is tried on the options of each release, oldest first, and only then on all of today's.
    class OptionParser < ::OptionParser
      # `.ci/release/record.rb` adds a line such as `3.0.0 uci: help` for each command of a release.
      RELEASED_OPTIONS = File.join(__dir__, 'released_options.txt')

      def initialize(command, banner)
        super(banner, 26)
        @command = command
        base.long.clear # Ruby's own --version would exit the process.
      end

      # Starts a heading in the help, for the options that follow.
      def group(heading) = separator("\n#{heading}:")

      # @return [String] a sentence that names the option nearest to an unknown one, or nothing
      def hint(word)
        known = top.long.keys.map { |option| "--#{option}" }
        # Whoever types --depth means a search's or a line's, and not the reader's limit on nested variations.
        known.delete('--max-depth') unless word.start_with?('--m')
        CLI.suggestion(word, known)
      end

      private

      # Ruby calls this for each long option, and for a letter that is no short option.
      def complete(type, word, *rest)
        return super if type != :long || search(:long, word)

        released_options.each do |names|
          known = OptionMap.new.update(top.long.slice(*names))
          catch(:ambiguous) { known.complete(word, *rest) { |_, *found| return found } }
        end
        super
      end

      def released_options
        File.read(RELEASED_OPTIONS).scan(/^\S+ #{Regexp.escape(@command)}: (.*)/).map { |(names)| names.split }
      end
    end
    private_constant :OptionParser
  end
end
