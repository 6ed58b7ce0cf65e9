# frozen_string_literal: true

module PGN
  # A move in SAN, taken apart without a position. For what it does on a board, see {Position#describe}.
  class Move
    include JSONForm

    CASTLES = { 'O-O' => 'K', 'O-O-O' => 'Q' }.freeze
    private_constant :CASTLES

    attr_accessor :san, :player
    # @return [String, nil] a FEN letter, cased for the player
    attr_accessor :piece, :promotion
    # @return [String, nil] a square
    attr_accessor :destination
    # @return [String, nil] the file, rank or square that the piece comes from, if the text gives it
    attr_accessor :disambiguation
    # @return [String, nil] `K`, `Q`, `k` or `q`
    attr_accessor :castle
    # @return [String, nil] `+` or `#`
    attr_accessor :check
    # @return [Boolean]
    attr_accessor :capture

    # Never raises: for a pass, or text that is not SAN, every part is nil.
    def initialize(san, player)
      @san = san
      @player = player
      @capture = false
      text = Text.utf8(san.to_s)
      parts = Native::Spelling.parts(text)
      take_apart(text, parts) if parts
    end

    def check? = check == '+'

    def checkmate? = check == '#'

    def pawn? = %w[P p].include?(piece)

    def white? = Arguments::PLAYERS[player] == :white

    def black? = Arguments::PLAYERS[player] == :black

    def to_s = san.to_s

    # @return [String] the SAN
    def as_json(_options = nil) = to_s

    private

    def take_apart(text, parts)
      mover, hints, @destination, promotion, @capture = parts
      @castle = cased(CASTLES[mover])
      @piece = cased(mover) unless castle
      @promotion = cased(promotion)
      @disambiguation = hints unless hints.empty?
      @check = text[/#/] || text[/\+/]
    end

    def cased(letter) = black? ? letter&.downcase : letter
  end
end
