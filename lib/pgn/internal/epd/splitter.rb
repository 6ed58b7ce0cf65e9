# frozen_string_literal: true

require 'strscan'
require_relative 'quoting'

module PGN
  class EPD
    # Splits the text of operations into opcodes and operands, even where a semicolon is missing.
    class Splitter
      # Each of these lists moves from the position, and each of the next a line of play.
      CHOICES = %w[am bm pm sm].freeze
      LINES = %w[pv sv].freeze
      PROSE = /\A(?:[cv]\d|id)\z/
      FLAGS = %w[draw_accept draw_claim draw_offer draw_reject resign].freeze
      # The standard's opcodes, and the depths of perft suites.
      KNOWN = /\A(?:#{[*CHOICES, *LINES, *FLAGS].join('|')}|ac[dns]|[cv]\d|ce|dm|eco|fmvn|hmvc|id|nic|noop|rc|
                    refcom|refreq|tc(?:gs|ri|si)|D\d+)\z/x
      OPCODE = /[A-Za-z_][^\s;"]*/
      DASH = /[-\u2010-\u2015\u2212]/
      # A dash before an opcode is one empty field too many.
      GAP = /(?:[\s;]|#{DASH}++(?![^\s;A-Za-z]))*+/
      QUOTED = /"((?:[^"\\]++|\\.)*+)"(?=[\s;]|\z)/m
      # From a writer who knows no escapes: text that ends in a backslash, that holds pairs of quotes, or that
      # stands in curly ones.
      LITERAL = /"([^"]*+)"(?=[\s;]|\z)|"([^"]*+(?:"[^"]*+"[^"]*+)+?)"(?=\s*+(?:;|\z))|“([^”]*+)”/
      BARE = /[^\s;"“][^\s;]*/
      NUMBER = /[-+]?\d++(?:\.\d++)?(?![^\s;])/
      # A word, and whether text or a number follows it.
      AHEAD = /\s*+(?<word>#{BARE})\s*+(?:(?<text>["“])|(?<number>#{NUMBER}))?/

      Operand = Struct.new(:text, :quoted)

      def self.moves?(opcode) = CHOICES.include?(opcode) || LINES.include?(opcode)

      # @return [Hash{String => Array<Operand>}]
      def self.split(text) = new(text).operations

      def initialize(text)
        @scanner = StringScanner.new(text)
      end

      def operations
        operations = {}
        until @scanner.skip(GAP) && @scanner.eos?
          opcode = @scanner.scan(OPCODE) or Arguments.refuse(@scanner.rest, 'an EPD operation')
          (operations[opcode] ||= []).concat(operands(opcode))
        end
        operations
      end

      private

      def operands(opcode)
        operands = []
        until @scanner.skip(/\s*(?:;|\z)/) || opcode_ahead?(opcode, operands.last)
          operands << (operand or raise InvalidArgumentError, "the quoted text of #{opcode} is never closed")
        end
        operands
      end

      def operand
        @scanner.skip(/\s*/)
        return Operand.new(Quoting.read(@scanner[1]), true) if @scanner.scan(QUOTED)
        return Operand.new(@scanner[1] || @scanner[2] || @scanner[3], true) if @scanner.scan(LITERAL)

        Operand.new(@scanner.matched, false) if @scanner.scan(BARE)
      end

      # Whether the next word begins an operation, although no semicolon has ended this one.
      def opcode_ahead?(opcode, last)
        return false unless (last || FLAGS.include?(opcode)) && @scanner.match?(AHEAD)
        return opcode_among_moves?(@scanner[:word]) if Splitter.moves?(opcode)

        KNOWN.match?(@scanner[:word]) && (@scanner[:text] || complete?(opcode, last))
      end

      # `c4` is a move unless text follows, and a mistyped move must not pass for an opcode.
      def opcode_among_moves?(word)
        is_known = KNOWN.match?(word)
        return is_known && @scanner[:text] if Native::Vocabulary.move?(word)

        is_known || (word.match?(/\A[a-z_]{3,}\z/) && (@scanner[:text] || @scanner[:number]))
      end

      # Words without quotes may run on, as in `c0 at 10 am`.
      def complete?(opcode, last)
        last.nil? || last.quoted || %w[eco nic].include?(opcode) ||
          (!PROSE.match?(opcode) && last.text.match?(/\A#{NUMBER}/o))
      end
    end
    private_constant :Splitter
  end
end
