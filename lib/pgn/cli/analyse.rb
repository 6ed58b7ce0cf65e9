# frozen_string_literal: true

require_relative 'engine_options'

module PGN
  module CLI
    # `pgn2 analyse`
    class Analyse < Command
      include EngineOptions

      USAGE = '[FEN] [options]'
      EXAMPLE = <<~TEXT
        pgn2 analyse '5r1k/6pp/7N/3Q4/8/8/6PP/6K1 w - - 0 1' --mate 2
        pgn2 analyse --moves 'e4 c5' --engine stockfish --depth 18 --multipv 3
      TEXT

      private

      def define_options(parser)
        @moves = []
        @multipv = @variant = nil
        @chess960 = false
        engine_options(parser)
        limit_options(parser, { time: 1 })
        parser.on('--mate N', 'Search for a mate in N moves') { |n| @limits[:mate] = whole_number(n, '--mate', 1..) }
        parser.on('--multipv N', 'Show the N best lines') { |n| @multipv = whole_number(n, '--multipv', 1..) }
        parser.on('--moves MOVES', 'Play these moves first') { |moves| @moves = MoveList.split(moves) }
        parser.on('--chess960', 'Read the FEN as Chess960') { @chess960 = true }
        variant_option(parser) { |variant| @variant = variant }
        output_option(parser)
      end

      def call(arguments)
        node = @moves.reduce(Game.from_position(start(arguments.join(' '))).root, :play)
        analysis = player.engine.analyse(node, multipv: @multipv, **limits)
        with_output { |output| output.puts report(node.position, analysis) }
        player.close
        OK
      ensure
        @player&.kill
      end

      def start(fen)
        fen = Position.start(variant: @variant).fen if ['', 'startpos'].include?(fen)
        Position.from_fen(fen, chess960: @chess960, variant: @variant)
      end

      def ending(position)
        return Render::Ending.of_variant(position) if position.variant_end?

        position.checkmate? ? 'Checkmate' : 'Stalemate'
      end

      def report(position, analysis)
        return ending(position) if position.legal_moves.empty?

        lines = analysis.lines.map do |line|
          moves = MoveList.numbered(position, line.pv)
          "#{line.score&.white.to_s.rjust(6)}  depth #{(line.depth || '?').to_s.ljust(2)}  #{moves}"
        end
        best = analysis.best_move
        [*lines, best ? "Best move: #{position.san(best)} (#{best})" : 'The engine gave no move']
      end
    end
  end
end
