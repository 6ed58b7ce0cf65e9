# frozen_string_literal: true

require 'etc'

module PGN
  module CLI
    # `pgn2 perft`: counts the move paths from a position.
    class Perft < Command
      USAGE = 'DEPTH [FEN] [options]'
      EXAMPLE = <<~TEXT
        pgn2 perft 6
        pgn2 perft 3 '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -' --divide
      TEXT

      private

      def define_options(parser)
        parser.on('--divide', 'Show the count after each first move, then the total') { @divide = true }
        parser.on('--chess960', 'Read KQkq as in Chess960, and castle as king takes rook') { @chess960 = true }
        variant_option(parser) { |variant| @variant = variant }
        threads_option(parser)
        output_option(parser)
      end

      def output_format = @divide ? :text : :number

      def call(arguments)
        raise UsageError, "a depth is needed. See 'pgn2 perft --help'." if arguments.empty?

        depth = whole_number(arguments.first, 'the depth', 0..Native::Position::MAX_PERFT_DEPTH)
        # A FEN that was not quoted arrives as several arguments.
        position = read_position(arguments.size > 1 ? arguments.drop(1).map(&:b).join(' ') : start_fen)
        with_output { |output| output.puts(report(position, depth, threads || Etc.nprocessors)) }
        OK
      end

      def start_fen = Position.start(variant: @variant).fen

      def read_position(fen)
        position, shuffled = [@chess960 || false, true].map { Position.from_fen(fen, chess960: _1, variant: @variant) }
        if shuffled.castling.size > position.castling.size
          stderr.puts 'pgn2: dropped a castling right whose king or rook is not at home. For Chess960, add --chess960.'
        end
        position
      end

      def report(position, depth, threads)
        return position.perft(depth, threads:) unless @divide && depth.positive?

        counts = position.divide(depth, threads:)
        [*counts.map { |move, paths| "#{move}: #{paths}" }, '', counts.values.sum]
      end
    end
  end
end
