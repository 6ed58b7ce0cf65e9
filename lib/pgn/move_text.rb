# frozen_string_literal: true

module PGN
  # One move as a game records it, with its annotations, its comments and the lines played instead of it.
  class MoveText
    include JSONForm

    # The native reader fills these five variables itself, leaving out the empty ones.
    attr_accessor :notation
    # @return [Array<String>, nil] as written, such as `["$2", "!?"]`
    attr_accessor :annotation
    attr_accessor :comment
    # @return [String, nil] the comment before the first move of a variation
    attr_accessor :starting_comment
    attr_writer :variations

    # Drops one outer pair of braces, and collapses whitespace.
    def self.clean_text(text)
      return if text.nil?

      text = Text.squeeze(text)
      text.start_with?('{') && text.end_with?('}') ? text[1...-1].strip : text
    end

    # Spells castling with the letter O.
    def self.normalize_castling(san) = Native::Vocabulary.lettered_castling(san) || san

    # @api private
    # A line may hold a bare string where a user put one.
    def self.wrap(move) = move.is_a?(MoveText) ? move : new(move)

    def initialize(notation, annotation = nil, comment = nil, variations = [])
      @notation = notation
      @comment = comment && clean_text(comment)
      @variations = variations
      @annotation = annotation if annotation
    end

    # @return [Array<Array<MoveText>>] the lines played instead of this move
    def variations = @variations || (frozen? ? [].freeze : @variations = [])

    # Whether there are any, without making an array to say so.
    def variations? = @variations ? !@variations.empty? : false

    def clean_text(text) = MoveText.clean_text(text)

    def to_s = @notation.to_s
    alias to_str to_s

    # @return [String] the notation. A game's JSON has the comments and variations
    def as_json(_options = nil) = to_s.dup

    # Goes by notation, so that a move equals its `String`.
    def ==(other) = (other.is_a?(MoveText) || other.is_a?(String)) && to_s == other.to_s
    alias eql? ==

    def hash = to_s.hash

    # Leaves the variations out: they may be a thousand deep.
    def inspect = "#<PGN::MoveText #{[self, *annotation, ("{ #{comment} }" if comment)].compact.join(' ')}>"
  end
end
