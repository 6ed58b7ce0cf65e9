# frozen_string_literal: true

module PGN
  class Engine
    # The game that an XBoard engine holds, and the commands that change it into another.
    # @api private
    class XBoardBoard
      CASTLINGS = { 'K' => %w[e1 h1 KR], 'Q' => %w[e1 a1 KR], 'k' => %w[e8 h8 kr], 'q' => %w[e8 a8 kr] }.freeze

      def initialize(features)
        @setboard = features['setboard'] == '1'
        @prefix = features['usermove'] == '1' ? 'usermove ' : ''
        forget
      end

      def forget = @key = @moves = nil

      # Notes a move that the engine made itself.
      def played(uci) = uci ? @moves << uci : forget

      # Sends only the new moves of a game that goes on, so that the engine keeps what it has learned.
      # @return [Array<String>]
      def commands(search)
        key = [search.start.fen, search.start.chess960?]
        known = @moves.size if key == @key && search.moves.first(@moves.size) == @moves
        @key = key
        @moves = search.moves.dup
        [*(start(search.start) unless known), *spell(search).drop(known || 0).map { |move| @prefix + move }]
      end

      # An engine set up by `edit` takes a king and rook at home for a right to castle.
      # @return [Boolean] whether it would do so wrongly for the player to move
      def false_castling?(search)
        return false if @setboard

        rights = search.start.fen.split[2]
        board = search.position.board
        CASTLINGS.slice(*(search.position.player == :white ? %w[K Q] : %w[k q])).any? do |right, (king, rook, pair)|
          !rights.include?(right) && "#{board.at(king)}#{board.at(rook)}" == pair
        end
      end

      private

      def start(position)
        return ['new', 'variant fischerandom', 'force', "setboard #{position.fen}"] if position.chess960?
        return %w[new force] if position.fen == FEN::INITIAL

        ['new', 'force', *(@setboard ? "setboard #{position.fen}" : edit(position))]
      end

      # `edit` keeps the player to move and knows no en passant. So a spare move gives Black the turn, and a
      # double push is taken back and played again.
      def edit(position)
        pieces = pieces(position.board)
        white = position.player == :white
        passed = position.fen.split[3]
        if passed != '-'
          from, to = (white ? [7, 5] : [2, 4]).map { |rank| "#{passed[0]}#{rank}" }
          pieces[from] = pieces.delete(to)
          white = !white
        end
        [*("#{@prefix}a2a3" unless white), 'edit', '#', *placements(pieces, /[A-Z]/), 'c', *placements(pieces, /[a-z]/),
         '.', *("#{@prefix}#{from}#{to}" if from)]
      end

      def pieces(board) = [*'a'..'h'].product([*1..8]).to_h { |square| [square.join, board.at(square.join)] }.compact

      def placements(pieces, color) = pieces.filter_map { |square, piece| piece.upcase + square if color.match?(piece) }

      # Castling in Chess960 goes as O-O and O-O-O.
      def spell(search)
        return search.moves unless search.start.chess960?

        native = search.start.native
        search.moves.map { |move| (native.san(move)[/\AO-O(-O)?/] || move).tap { native = native.after(move) } }
      end
    end
    private_constant :XBoardBoard
  end
end
