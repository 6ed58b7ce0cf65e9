# frozen_string_literal: true

require_relative 'internal/mark'

module PGN
  # A square marked on the board: `Highlight.new(square: 'd5', color: :red)`, in the colours of {Arrow}.
  Highlight = Struct.new(:color, :square, keyword_init: true).include(Mark).extend(Mark::Reading)
end
