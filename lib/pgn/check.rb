# frozen_string_literal: true

module PGN
  # What {PGN.check} found.
  #
  # @!attribute games
  #   @return [Integer] how many there are, good or bad
  # @!attribute bad
  #   @return [Integer] how many of them cannot be read or replayed
  # @!attribute errors
  #   @return [Array<ParseError>] one for each bad game, unless `on_error:` took them
  # @!attribute warnings
  #   @return [Array<ParseWarning>] unless `on_warning:` took them
  Check = Struct.new(:games, :bad, :errors, :warnings, keyword_init: true) do
    # Whether every game is good. Warnings do not count.
    def ok? = bad.zero?
  end
end
