# frozen_string_literal: true

module PGN
  module CLI
    # `pgn2 probe`: a position's result in Syzygy tablebases, and each move's.
    class Probe < Command
      USAGE = 'FEN [options]'
      EXAMPLE = 'pgn2 probe --tables syzygy "8/8/8/8/8/2k5/8/K6R w - - 0 1"'

      RESULTS = { 2 => 'win', 1 => 'cursed win', 0 => 'draw', -1 => 'blessed loss', -2 => 'loss' }.freeze
      private_constant :RESULTS

      private

      def define_options(parser)
        @folders = []
        parser.on('--tables DIR', 'A folder of tables; may be repeated (default: $SYZYGY_PATH)') { @folders << _1 }
        parser.on('--line', 'Show the best play of both sides as far as mate') { @line = true }
        parser.on('--json', 'Write JSON') { @json = true }
        output_option(parser)
      end

      def output_format = json? ? :json_line : :text

      def call(words)
        raise UsageError, "give a position as FEN. See 'pgn2 probe --help'." if words.empty?
        if @folders.empty? && ENV.fetch('SYZYGY_PATH', '').empty?
          raise UsageError, 'no tables: give --tables DIR, or set SYZYGY_PATH'
        end

        position = Position.from_fen(Text.utf8(words.join(' ')))
        report = Syzygy.open(*@folders) { |tables| report(tables, position) }
        with_output { |out| out.puts(json? ? json(report) : text(report, position)) }
        OK
      end

      def report(tables, position)
        report = { fen: position.fen, wdl: tables.wdl(position, clock: true), dtz: tables.dtz(position),
                   moves: tables.entries(position).map(&:to_h) }
        @line ? report.merge(line: tables.main_line(position)) : report
      end

      def json(report)
        require 'json'
        JSON.generate(report)
      end

      def text(report, position)
        lines = ["#{verdict(report, position)} (WDL #{report[:wdl]}, DTZ #{report[:dtz]})"]
        lines << '' << row('Move', 'UCI', 'Result', 'DTZ') if report[:moves].any?
        report[:moves].each { |move| lines << row(move[:san], move[:uci], RESULTS[move[:wdl]], move[:dtz]) }
        lines << '' << MoveList.numbered(position, report[:line]) if report[:line]&.any?
        lines
      end

      def row(san, uci, result, dtz)
        "#{san.ljust(8)} #{uci.ljust(6)} #{(result || 'no table').ljust(12)} #{dtz.to_s.rjust(5)}".rstrip
      end

      def verdict(report, position)
        wdl = report[:wdl]
        return report[:moves].empty? ? 'Draw by stalemate' : 'Draw' if wdl.zero?

        winner = (position.player == :white) == wdl.positive? ? 'White' : 'Black'
        return "Draw by the fifty-move rule, without which #{winner} would win" if wdl.odd?

        report[:moves].empty? ? "#{winner} wins by checkmate" : "#{winner} wins"
      end
    end
  end
end
