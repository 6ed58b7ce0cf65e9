# frozen_string_literal: true

module PGN
  class Tree
    # What several games say in one place, each thing once.
    class MergedComment
      # A move has one of each of these, so the first is kept.
      READING = /\A\[%(clk|clkms|clock|emt|egt|mct|timestamp|eval|evp|wdl)(?![a-z])/
      MARKS = %w[cal csl].freeze

      # @return [String] a piece for {MergedProse}
      def self.prose(text) = " #{Native::Commands.prose(Text.utf8(text))} ".freeze

      # @param origins [Hash{String => Array<String>}] the pieces of prose that was joined before. {#text} adds to it
      def initialize(origins)
        @origins = origins
        @prose = {}
        @commands = {}
        @marks = {}
      end

      def add(text)
        return self if text.nil? || text == '' || text == @first

        text = Text.utf8(text)
        rest = without_known_readings(text)
        add_commands(rest)
        pieces_of(rest).each { |piece| add_prose(piece) }
        @more_commands = false unless @first
        @first ||= text
        self
      end

      # A starting comment within a line is read back as the end of the comment before it, which is this one.
      # @return [Array<String>] those of `texts` that do not stand here already
      def take_back(texts)
        inside = texts.select { |text| @first&.include?(Text.utf8(text)) }
        return texts if inside.empty?

        offered = inside.to_h { |text| [text, pieces_of(text)] }
        kept = MergedProse.new(@prose.keys | offered.values.flatten).kept - @prose.keys
        found = inside.reject { |text| offered[text].intersect?(kept) }
        found.each { |text| offered[text].each { |piece| add_prose(piece) } }
        texts - found
      end

      # @return [String, nil] the first comment as it was written, if the others added nothing
      def text
        return unless @first

        prose = joined_prose
        return @first.dup if !@more_commands && " #{prose} " == MergedComment.prose(@first)

        marks = @marks.map { |name, values| "[%#{name} #{values.keys.join(',')}]" }
        [prose, *@commands.values, *marks].reject(&:empty?).join(' ')
      end

      private

      def pieces_of(text)
        prose = MergedComment.prose(text)
        prose.strip.empty? ? [] : @origins.fetch(prose) { [prose] }
      end

      def add_prose(piece)
        return if @prose.key?(piece)

        @engine_note = piece if Native::Commands.score(piece, true) || Native::Commands.elapsed(piece, true)
        @prose[piece] = true
      end

      # An engine's note is read only at the start of a comment.
      def joined_prose
        pieces = @prose.keys.partition { |piece| piece == @engine_note }.flatten
        MergedProse.new(pieces).kept.map(&:strip).join(' ').tap do |prose|
          @origins[" #{prose} "] = pieces if pieces.size > 1
        end
      end

      # The core removes a reading from an engine's note as well.
      def without_known_readings(text)
        text = Native::Commands.with_command(text, 'eval', nil) if @scored
        text = Native::Commands.with_command(text, 'emt', nil) if @timed
        @scored ||= !Native::Commands.score(text, true).nil?
        @timed ||= !Native::Commands.elapsed(text, true).nil?
        text
      end

      def add_commands(text)
        MARKS.each do |name|
          marks = Native::Commands.all_marks(text, name).each { |mark| note(@marks[name] ||= {}, mark, true) }
          text = Native::Commands.with_command(text, name, nil) unless marks.empty?
        end
        Native::Commands.with_prose(text, '').scan(/\[[^\]]*\]/) do |command|
          note(@commands, command[READING, 1] || command, command)
        end
      end

      def note(table, key, value)
        return if table.key?(key)

        table[key] = value
        @more_commands = true
      end
    end
  end
end
