# frozen_string_literal: true

require_relative 'internal/mark'

module PGN
  # An arrow drawn on the board: `Arrow.new(from: 'e2', to: 'e4', color: :red)`.
  # The colours are `:green` (the default), `:red`, `:yellow` and `:blue`.
  Arrow = Struct.new(:color, :from, :to, keyword_init: true).include(Mark).extend(Mark::Reading)
end
