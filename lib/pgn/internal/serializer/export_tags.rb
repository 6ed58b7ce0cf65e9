# frozen_string_literal: true

module PGN
  class Serializer
    # A game's tags as export format has them: the roster, then the others in ASCII order.
    #
    # What a value says beyond the standard's form goes into a tag of its own, such as `OriginalDate`.
    class ExportTags
      ROSTER = { 'Event' => '?', 'Site' => '?', 'Date' => '????.??.??', 'Round' => '?', 'White' => '?',
                 'Black' => '?', 'Result' => '*' }.freeze
      # For a FEN that stops after its board.
      LATER_FIELDS = %w[w - - 0 1].freeze

      # @param tags [Hash{String => String}] the game's, in UTF-8
      def initialize(tags, game)
        @tags = ROSTER.merge(tags)
        @game = game
        @suffixes = Hash.new(1)
      end

      def to_h
        settle_result
        complete_setup if @game.initial_fen
        @tags.reject { |name, value| Native::Standard.tag?(name, value) }.each { |name, value| respell(name, value) }
        (ROSTER.keys + (@tags.keys - ROSTER.keys).sort).to_h { |name| [name, @tags[name]] }
      end

      private

      # The token and the tag must agree. One that names a result beats one that does not.
      def settle_result
        written = @tags['Result']
        tagged = Native::Vocabulary.result(written)
        add('OriginalResult', written) unless tagged || ['', '?'].include?(written.strip)
        token = Words.result(@game.result)
        @tags['Result'] = (token == '*' && tagged) || token
      end

      # Other programs need `SetUp`, all six fields, and no stale right. A diagram keeps the fields that it has.
      def complete_setup
        start = @game.__send__(:first_board)
        fields = (start.valid? ? Variant.tagged_fen(start) : Game.setup_tag(@tags, 'FEN')).split
        @tags.reject! { |name, _| name.casecmp?('FEN') }
        @tags.merge!('SetUp' => '1', 'FEN' => (fields + LATER_FIELDS.drop(fields.size - 1)).join(' '))
        return unless start.chess960? && start.variant == :standard

        @tags['Variant'] = 'Chess960' unless Native::Line.starting_position(nil, @tags['Variant']).chess960?
      end

      def respell(name, value)
        text, partial = Native::Standard.tag_value(name, value)
        @tags.delete(name)
        add(Native::Standard.tag_name(name), text)
        add("Original#{name}", Native::Standard.printable(value)) if partial
      end

      # A name that is taken gets a number.
      def add(name, value)
        free = name
        free = "#{name}_#{@suffixes[name] += 1}" while @tags.key?(free)
        @tags[free] = value
      end
    end
    private_constant :ExportTags
  end
end
