# frozen_string_literal: true

module PGN
  class Match
    # Where the games of a match begin. Each source is an endless `Enumerator` of a position and moves from it.
    module Openings
      # Main lines of well-known openings, for a match with neither a book nor positions.
      COMMON = <<~LINES.split(/[,\n]/).map(&:split).freeze
        e4 e5 Nf3 Nc6 Bb5 a6, e4 e5 Nf3 Nc6 Bb5 Nf6, e4 e5 Nf3 Nc6 Bc4 Bc5, e4 e5 Nf3 Nc6 Bc4 Nf6
        e4 e5 Nf3 Nc6 d4 exd4, e4 e5 Nf3 Nc6 Nc3 Nf6, e4 e5 Nf3 Nf6 Nxe5 d6, e4 e5 Nf3 d6 d4 Nf6
        e4 e5 Nc3 Nf6 g3 d5, e4 e5 Bc4 Nf6 d3 c6, e4 c5 Nf3 d6 d4 cxd4, e4 c5 Nf3 Nc6 Bb5 g6
        e4 c5 Nf3 e6 d4 cxd4, e4 c5 Nc3 Nc6 g3 g6, e4 c5 c3 Nf6 e5 Nd5, e4 c5 Nf3 g6 d4 cxd4
        e4 e6 d4 d5 Nc3 Bb4, e4 e6 d4 d5 Nd2 Nf6, e4 e6 d4 d5 e5 c5, e4 c6 d4 d5 e5 Bf5
        e4 c6 d4 d5 Nc3 dxe4, e4 c6 d4 d5 exd5 cxd5, e4 d5 exd5 Qxd5 Nc3 Qa5, e4 d6 d4 Nf6 Nc3 g6
        e4 g6 d4 Bg7 Nf3 d6, e4 Nf6 e5 Nd5 d4 d6, d4 d5 c4 e6 Nc3 Nf6, d4 d5 c4 e6 Nc3 c5
        d4 d5 c4 c6 Nf3 Nf6, d4 d5 c4 dxc4 Nf3 Nf6, d4 d5 Bf4 Nf6 e3 c5, d4 d5 Nf3 Nf6 e3 e6
        d4 Nf6 c4 e6 Nc3 Bb4, d4 Nf6 c4 e6 Nf3 b6, d4 Nf6 c4 e6 g3 d5, d4 Nf6 c4 e6 Nf3 Bb4+
        d4 Nf6 c4 g6 Nc3 Bg7, d4 Nf6 c4 g6 Nc3 d5, d4 Nf6 c4 c5 d5 e6, d4 Nf6 c4 c5 d5 b5
        d4 Nf6 Bg5 e6 e4 h6, d4 Nf6 Nf3 g6 Bg5 Bg7, d4 f5 g3 Nf6 Bg2 e6, c4 e5 Nc3 Nf6 Nf3 Nc6
        c4 c5 Nc3 Nc6 g3 g6, c4 Nf6 Nc3 e6 e4 d5, Nf3 d5 g3 Nf6 Bg2 c6, Nf3 d5 c4 e6 b3 Nf6
        b3 e5 Bb2 Nc6 e3 Nf6, f4 d5 Nf3 g6 e3 Bg7
      LINES
      # Tries at a line that has not been played yet, in a book that may have few.
      ATTEMPTS = 20
      # Enough to keep the games of a variant apart.
      RANDOM_PLIES = 4

      class << self
        # Once all have been played, two random plies keep the games apart.
        def common(random)
          Enumerator.produce(0, &:succ).lazy.flat_map do |round|
            COMMON.shuffle(random:).map do |line|
              [Position.start, extend_line(line, round.zero? ? 0 : 2) { |at| at.legal_moves.sample(random:) }]
            end
          end
        end

        def book(book, plies, random) = fresh_lines(Position.start, plies, ->(at) { book.sample(at, random:)&.uci })

        # No move may end the game, which the engines are to play.
        def random(start, random)
          fresh_lines(start, RANDOM_PLIES, ->(at) { at.legal_moves.reject { at.move(_1).outcome }.sample(random:) })
        end

        # In the file's order, unless there is a `random` to shuffle them.
        def epd(path, random, on_warning, variant)
          positions = EPD.positions(path, variant:, on_warning:)
          raise InvalidArgumentError, "#{Text.utf8(path.to_s)} holds no positions" if positions.empty?

          (random ? positions.shuffle(random:) : positions).map { |position| [position, []] }.cycle
        end

        private

        def fresh_lines(start, plies, choice)
          played = {}
          Enumerator.produce do
            lines = (1..ATTEMPTS).lazy.map { extend_line([], plies, start, &choice) }
            line = lines.find { |moves| !played[moves] } || lines.first
            played[line] = true
            [start, line]
          end
        end

        def extend_line(line, plies, start = Position.start)
          position = line.reduce(start, :move)
          plies.times.with_object(line.dup) do |_, moves|
            move = yield(position) or break moves
            position = position.move(move)
            moves << move
          end
        end
      end
    end
  end
end
