# frozen_string_literal: true

module PGN
  class Tree
    # What several games say in one place, each thing once.
    #
    # PGN does not record where one merged comment ended and the next began, so prose is looked for within the
    # prose that is there. An index by word keeps that search short.
    class MergedComment
      # A move has one of each of these, so the first is kept.
      READING = /\A\[%(clk|clkms|clock|emt|egt|mct|timestamp|eval|evp|wdl)(?![a-z])/
      MARKS = %w[cal csl].freeze
      # Two words of one sentence.
      RUN_ON = /\A[[:alnum:],] [[:lower:]]\z/

      def initialize
        @prose = {}
        @commands = {}
        @marks = {}
        @holders = {}
        @by_rarest_word = {}
      end

      # Adds the commands.
      # @return [String, nil] the prose, for {#add_prose}, unless it stands here already as sentences of its own
      def add(text)
        return if text.nil? || text == '' || text == @first

        text = Text.utf8(text)
        first = @first.nil?
        rest = without_known_readings(text)
        add_commands(rest)
        piece = " #{Native::Commands.prose(rest)} ".freeze
        return (piece unless said?(piece)) unless first

        add_prose(piece) unless said?(piece)
        @first = text
        @mixed = nil
      end

      # Whether its words stand here in a row, if only as part of a sentence.
      def contains?(piece) = holders(piece).any? { |other| other.include?(piece) }

      def add_prose(piece)
        return if @prose.key?(piece)

        rarest = rarest_word(piece)
        piece.split.uniq.each do |word|
          @by_rarest_word[word]&.reject! { |other| sentences_of?(piece, other) && @prose.delete(other) }
          (@holders[word] ||= []) << piece
        end
        (@by_rarest_word[rarest] ||= []) << piece
        @engine_note = piece if Native::Commands.score(piece, true) || Native::Commands.elapsed(piece, true)
        note(@prose, piece, true)
      end

      def empty? = @first.nil?

      # @return [String, nil] the first comment as it was written, if the others added nothing
      def text
        return @first.dup unless @mixed

        # An engine's note is read only at the start of a comment.
        prose = @prose.keys.partition { |piece| piece == @engine_note }.flatten.map(&:strip)
        [*prose, *@commands.values, *@marks.map { |name, marks| "[%#{name} #{marks.keys.join(',')}]" }].join(' ')
      end

      private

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

      def said?(piece) = piece.strip.empty? || @prose.key?(piece) || holders(piece).any? { sentences_of?(_1, piece) }

      def rarest_word(piece) = piece.split.min_by { |word| @holders[word]&.size || 0 }

      def holders(piece) = @holders.fetch(rarest_word(piece), [])

      # "good" is within "not good", but says something else. Each piece has a space at both ends.
      def sentences_of?(whole, piece)
        at = -1
        while (at = whole.index(piece, at + 1))
          joints = [at, at + piece.size - 1].select(&:positive?)
          return true if joints.none? { |space| RUN_ON.match?(whole[space - 1, 3]) }
        end
        false
      end

      def note(table, key, value)
        return if table.key?(key)

        table[key] = value
        @mixed = true
      end
    end
  end
end
