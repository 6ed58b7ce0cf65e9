# frozen_string_literal: true

require_relative 'external'
require_relative 'xboard_analysis'
require_relative 'xboard_board'
require_relative 'xboard_text'

module PGN
  class Engine
    # Drives a program through the XBoard protocol, version 2.
    # @api private
    class XBoard < External
      include XBoardAnalysis

      MOVE = /\A(?:move|My move is ?:|\d+\.? \.\.\.)\s+(\S+)/
      # The protocol lets an engine call any command that it does not know an illegal move.
      NO_MOVE = /\b(?:accepted|rejected|easy|post|st|sd|level|time|otim)\b/
      REFUSAL = /\A(?:tellusererror )?Illegal (?:move(?!.*: *#{NO_MOVE})|position)/i
      DRAW_CLAIM = '1/2-1/2'
      ACCEPTED = %w[myname done ping setboard usermove variants option memory smp exclude analyze time draw reuse colors
                    sigint sigterm name debug].freeze
      # The protocol's wait for an engine that does not say when its features are done.
      FEATURE_WAIT = 2
      # An engine may ignore `?`. After this long it is restarted, and its last line stands.
      STOP_WAIT = 0.5
      # Deeper than a search gets, yet within what small engines accept.
      NO_DEPTH_LIMIT = 60

      def chess960? = @features['variants'].to_s.split(',').include?('fischerandom') && offers?('setboard')

      def new_game = @board.forget

      def search(search)
        recover
        wanted = search.multipv || 1
        watched = wanted > 1 || search.root_moves || search.limits.nodes || @board.false_castling?(search)
        return rank_moves(search, wanted) if watched && offers?('exclude') && offers?('analyze')
        raise EngineError, "#{name} cannot search only some moves" if search.root_moves

        go(search)
      end

      private

      def offers?(feature) = @features[feature] == '1'

      def handshake
        @features = { 'analyze' => '1' }
        @pings = 0
        @depth_limited = false
        write('xboard', 'protover 2')
        read_features
        @name = @features.fetch('myname', name)
        @board = XBoardBoard.new(@features)
        write('easy')
      end

      def read_features
        features_deadline = now + [FEATURE_WAIT, @timeout].min
        deadline = due
        heard = false
        until offers?('done') || (heard && now > features_deadline && !@features.key?('done'))
          late("list its features for 'protover 2'") if now > deadline
          XBoardText.features(read.to_s).each { |feature, value| heard = negotiate(feature, value) }
        end
      end

      def negotiate(feature, value)
        @features[feature] = value
        XBoardText.option(feature, value)&.then { |option| @options << option }
        write("#{ACCEPTED.include?(feature) ? 'accepted' : 'rejected'} #{feature}")
        true
      end

      def send_option(option, value) = write(XBoardText.setting(option, value))

      def synchronise
        return unless offers?('ping')

        write("ping #{@pings += 1}")
        expect("answer 'ping'") { |line| check_refusal(line) == "pong #{@pings}" }
      end

      def check_refusal(line) = REFUSAL.match?(line) ? give_up('refused a legal move or position') : line

      def interrupt = write(@analysing ? 'exit' : '?')

      def await_abandoned
        @board.forget
        return offers?('ping') if @analysing

        read_until(now + STOP_WAIT) { |line| MOVE.match?(line) }
      end

      def prepare(search, *commands, depth: nil)
        write([*@board.commands(search), 'post', *commands, *depth_limit(depth)].join("\n"))
        synchronise # Whatever comes before it belongs to an earlier question.
      end

      # `new` should lift a depth limit, but Fairy-Max keeps it.
      def depth_limit(plies)
        command = ("sd #{plies || NO_DEPTH_LIMIT}" if plies || @depth_limited)
        @depth_limited = !plies.nil?
        command
      end

      def go(search)
        @analysing = false
        limits = search.limits
        prepare(search, *XBoardText.time_control(limits, search.position.player), depth: XBoardText.depth(limits))
        reply = thinking do
          write('go')
          follow(search)
        end
        reply == :silence ? restart : write('force')
        @board.played((search.legal(reply) if reply.is_a?(String)))
        reply == :silence ? search.best_so_far : reply
      end

      # @return [String, :resign, :silence]
      def follow(search)
        @move_due = search.limits.allowance(search.position.player)&.+(now)
        @deadline = @move_due&.+(@timeout)
        @stop_deadline = nil
        until (reply = reply_in(line = check_refusal(read.to_s), search))
          fields = XBoardText.thinking(line)
          @deadline = extend_deadline(@deadline) { search.report(**fields) } if fields
          ask_for_move(done?(search, fields) || line.start_with?(DRAW_CLAIM))
          return :silence if past?(@stop_deadline)

          overdue if past?(@deadline)
        end
        reply
      end

      # Asks for the move, once when we have seen enough and once when it is due.
      def ask_for_move(enough)
        if enough && @stop_deadline.nil?
          @stop_deadline = now + STOP_WAIT
          interrupt
        elsif past?(@move_due)
          @move_due = nil
          interrupt
        end
      end

      def reply_in(line, search)
        loss = search.position.player == :white ? '0-1' : '1-0'
        line.start_with?('resign', loss) ? :resign : line[MOVE, 1]
      end

      # XBoard has no command for a limit by nodes or mate.
      def done?(search, fields)
        return true if search.stopped?
        return false unless fields

        limits = search.limits
        (limits.nodes && fields[:nodes] >= limits.nodes) || (limits.mate && fields[:mate]&.between?(1, limits.mate))
      end
    end
  end
end
