# frozen_string_literal: true

module PGN
  module CLI
    class Book < Command
      # `pgn2 book probe`
      class Probe < Command
        include Action

        USAGE = '[options] BOOK [FEN]'
        EXAMPLE = 'pgn2 book probe book.bin --moves "1. e4 c5"'

        private

        def define_options(parser)
          parser.on('--fen FEN', 'The position (default: the start)') { |fen| @fen = fen }
          parser.on('--moves MOVES', 'Play these moves first') { |moves| @moves = moves }
          parser.on('--chess960', 'Read the FEN as Chess960') { @chess960 = true }
          parser.on('--json', 'Write JSON') { @json = true }
          output_option(parser)
        end

        def output_format = json? ? :json_line : :text

        def call(words)
          path, *fields = words
          raise UsageError, "give a book. See 'pgn2 #{name} --help'." unless path
          raise UsageError, 'give one FEN, not two' if @fen && fields.any?

          position = position(@fen || (fields.join(' ') if fields.any?))
          entries = Polyglot::Book.open(path) { |book| book.entries(position) }
          stderr.puts "The book has no move for #{position.fen}" if entries.empty?
          with_output { |out| out.write(json? ? json(entries) : table(entries)) }
          OK
        end

        def position(fen)
          fen = FEN::INITIAL if [nil, 'startpos'].include?(fen)
          start = Position.from_fen(Text.utf8(fen), chess960: @chess960 || false)
          MoveList.split(@moves || '').reduce(start, :move)
        end

        def json(entries)
          require 'json'
          "#{JSON.generate(entries.map(&:to_h))}\n"
        end

        def table(entries)
          return '' if entries.empty?

          total = [entries.sum(&:weight), 1].max
          rows = entries.map do |entry|
            row(entry.san, entry.uci, entry.weight, format('%.1f%%', 100.0 * entry.weight / total))
          end
          row('Move', 'UCI', 'Weight', 'Share') + rows.join
        end

        def row(san, uci, weight, share) = "#{san.ljust(8)} #{uci.ljust(6)} #{weight.to_s.rjust(6)} #{share.rjust(7)}\n"
      end
    end
  end
end
