# frozen_string_literal: true

module PGN
  class Engine
    # The game that an XBoard engine holds, and the commands that change it into another.
    # @api private
    class XBoardBoard
      CASTLINGS = { 'K' => %w[e1 h1 KR], 'Q' => %w[e1 a1 KR], 'k' => %w[e8 h8 kr], 'q' => %w[e8 a8 kr] }.freeze

      def initialize(features)
        @features = features
        @normal = true
        forget
      end

      def forget = @key = @moves = nil

      def variant_names = @features['variants'].to_s.split(',').map(&:strip)

      def usual_start?(position) = position.fen == Position.start(variant: position.variant).fen

      def known? = !@key.nil?

      # Notes a move that the engine made itself.
      def played(uci) = uci && known? ? @moves << uci : forget

      # @return [Array<String>, nil] the moves that set up the request from the game that the engine holds, if any do
      def continuation(request) = moves_to(told(request))

      # @param game [Request, Subject]
      # @return [Array<String>, nil] the moves that lead to it from the game that the engine holds, if any do
      def moves_to(game)
        spell(game).drop(@moves.size) if key(game) == @key && game.moves.first(@moves.size) == @moves
      end

      # Sends only the new moves of a game that goes on, so that the engine keeps what it has learned.
      # @return [Array<String>]
      def commands(request)
        game = told(request)
        commands = moves_to(game) || [*start(game.start), *spell(game)]
        @key = key(game)
        @normal = game.start.variant == :standard && !game.start.chess960?
        @moves = game.moves.dup
        commands
      end

      # An engine set up by `edit` takes a king and rook at home for a right to castle.
      # @return [Boolean] whether it would do so wrongly for the player to move
      def false_castling?(request)
        return false if setboard?

        rights = request.start.fen.split[2]
        board = request.position.board
        CASTLINGS.slice(*(request.position.player == :white ? %w[K Q] : %w[k q])).any? do |right, (king, rook, pair)|
          !rights.include?(right) && "#{board.at(king)}#{board.at(rook)}" == pair
        end
      end

      # `edit` would lose the rights to castle.
      # @return [Request, Subject] as much of the game as the engine is given
      def told(request) = setboard? ? request.since_claimable_draw : request

      private

      def setboard? = @features['setboard'] == '1'

      def prefix = @features['usermove'] == '1' ? 'usermove ' : ''

      def key(game) = Subject.key(game.start)

      def start(position)
        commands = ['new', *variant_name(position)&.then { "variant #{_1}" }, 'force']
        return commands if usual_start?(position) && !position.chess960?

        [*commands, *(setboard? ? "setboard #{position.fen}" : edit(position))]
      end

      # `new` should bring back standard chess, but Fairy-Stockfish keeps its variant.
      def variant_name(position)
        return 'fischerandom' if position.chess960?
        return VariantNames.find(position.variant, variant_names) unless position.variant == :standard

        'normal' unless @normal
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
        [*("#{prefix}a2a3" unless white), 'edit', '#', *placements(pieces, /[A-Z]/), 'c', *placements(pieces, /[a-z]/),
         '.', *("#{prefix}#{from}#{to}" if from)]
      end

      def pieces(board) = [*'a'..'h'].product([*1..8]).to_h { |square| [square.join, board.at(square.join)] }.compact

      def placements(pieces, color) = pieces.filter_map { |square, piece| piece.upcase + square if color.match?(piece) }

      # Castling in Chess960 goes as O-O and O-O-O.
      def spell(game)
        return game.moves.map { |move| prefix + move } unless game.start.chess960?

        native = game.start.native
        game.moves.map { |move| prefix + (native.san(move)[/\AO-O(-O)?/] || move).tap { native = native.after(move) } }
      end
    end
    private_constant :XBoardBoard
  end
end
