# frozen_string_literal: true

require_relative '../game_command'

module PGN
  module CLI
    class Book < Command
      # `pgn2 book build`
      class Build < GameCommand
        include Action

        USAGE = '[options] [FILE...]'
        EXAMPLE = 'pgn2 book build games.pgn.zst --max-ply 20 --min-games 5 -o book.bin'

        private

        def define_options(parser)
          @recipe = Polyglot::Writer::DEFAULTS.dup
          parser.on('--max-ply N', "Half-moves to take from each game (default: #{@recipe[:max_ply]})") do |number|
            @recipe[:max_ply] = whole_number(number, '--max-ply', 1..)
          end
          parser.on('--min-games N', "How often a move must be played (default: #{@recipe[:min_games]})") do |number|
            @recipe[:min_games] = whole_number(number, '--min-games')
          end
          parser.on('--validate', 'Check all moves, not only those that are taken') { reader_options[:validate] = true }
          output_option(parser)
          threads_option(parser)
          reading_options(parser)
          choosing_options(parser)
        end

        def output_format = :book

        def call(paths)
          expect_somewhere_to_write
          games = moves = 0
          status = with_games(paths) do |out|
            moves = Polyglot::Writer.build(out, **@recipe) { |ledger| games = bulk.tally(ledger) }
          end
          summarise(moves, games)
          status
        end

        def summarise(moves, games)
          hint = moves.zero? && games.positive? && @recipe[:min_games] > 1 ? '. Try a lower --min-games.' : ''
          stderr.puts "#{counted(moves, 'move')} from #{counted(games, 'game')}#{hint}"
        end
      end
    end
  end
end
