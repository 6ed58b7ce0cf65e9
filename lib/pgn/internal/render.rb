# frozen_string_literal: true

module PGN
  # Pictures of positions and games: SVG, PNG, GIF, HTML and the terminal.
  # @api private
  module Render
    autoload :Artwork, "#{__dir__}/render/artwork"
    autoload :Caption, "#{__dir__}/render/caption"
    autoload :Diagram, "#{__dir__}/render/diagram"
    autoload :Ending, "#{__dir__}/render/ending"
    autoload :Frame, "#{__dir__}/render/frame"
    autoload :GameData, "#{__dir__}/render/game_data"
    autoload :GameSummary, "#{__dir__}/render/game_summary"
    autoload :Keyboard, "#{__dir__}/render/keyboard"
    autoload :LastMove, "#{__dir__}/render/last_move"
    autoload :Marks, "#{__dir__}/render/marks"
    autoload :Markup, "#{__dir__}/render/markup"
    autoload :Page, "#{__dir__}/render/page"
    autoload :Paragraphs, "#{__dir__}/render/paragraphs"
    autoload :Question, "#{__dir__}/render/question"
    autoload :Raster, "#{__dir__}/render/raster"
    autoload :Reserves, "#{__dir__}/render/reserves"
    autoload :Screen, "#{__dir__}/render/screen"
    autoload :Script, "#{__dir__}/render/script"
    autoload :Squares, "#{__dir__}/render/squares"
    autoload :Step, "#{__dir__}/render/step"
    autoload :Terminal, "#{__dir__}/render/terminal"

    PIECE_NAMES = { 'K' => 'king', 'Q' => 'queen', 'R' => 'rook', 'B' => 'bishop', 'N' => 'knight',
                    'P' => 'pawn' }.freeze

    # The text of a file under `data/`.
    def self.data(name) = File.read(File.expand_path("../../../data/#{name}", __dir__), encoding: Encoding::UTF_8)
  end
  private_constant :Render
end
