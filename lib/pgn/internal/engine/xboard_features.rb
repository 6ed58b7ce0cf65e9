# frozen_string_literal: true

module PGN
  class Engine
    # The part of {XBoard} that learns what the engine can do.
    # @api private
    module XBoardFeatures
      # The engine has changed how it takes a position, after it was given one.
      class LateFeatures < StandardError; end

      DEFAULTS = %w[time draw reuse name].to_h { |feature| [feature, '1'] }.freeze
      ACCEPTED = %w[myname done ping setboard usermove variants option memory smp exclude analyze time draw reuse colors
                    sigint sigterm name debug].freeze
      # The protocol's wait for an engine that does not say when its features are done.
      FEATURE_WAIT = 2
      # An engine can block until more commands come, so a silence this long is broken with a harmless one.
      FEATURE_SILENCE = 0.2
      # The same holds in a search, for as long as the engine has not said a word.
      MUTE_SILENCE = 0.1
      # As GNU Chess starts, two of its threads wait for the lock on its input, which is free only between lines. On a
      # busy machine one line seldom lets them in, and this many nearly always do. They may discard what is unread.
      # The lines are blank, because 4 KB of unread input crashes it.
      GNU_CHESS_BURST = 48

      private

      def offers?(feature) = @features[feature] == '1'

      def read_features
        @features = DEFAULTS.dup
        @mute_since = now
        @board = XBoardBoard.new(@features)
        write('xboard', 'protover 2')
        await_features(@slow_features ? FEATURE_WAIT + @timeout : [FEATURE_WAIT, @timeout].min)
        write('easy')
      end

      # `done=0` asks for all the time that the engine needs.
      def await_features(seconds)
        enough = now + seconds
        deadline = due(@slow_features ? FEATURE_WAIT : 0)
        heard = now + FEATURE_SILENCE
        until offers?('done') || (now > enough && !@features.key?('done'))
          late("finish listing its features for 'protover 2'") if @features.key?('done') && now > deadline
          heard = now if read
          heard = write(*reminder).then { now } if now > heard + FEATURE_SILENCE
        end
      end

      def reminder
        return waking('easy') if @mute_since

        gnu_chess? && @features == DEFAULTS ? 'protover 2' : 'easy'
      end

      def waking(command) = gnu_chess? ? [''] * GNU_CHESS_BURST : [command]

      def gnu_chess? = @command.name.start_with?('gnuchess')

      # An engine that starts slowly finds its whole first question waiting, and may block as above.
      def wake_if_mute(line)
        @mute_since = nil if line
        return unless @searching && @mute_since && now > @mute_since + MUTE_SILENCE

        @mute_since = now
        write(*waking('post'))
      end

      def take_features(line)
        features = XBoardText.features(line)
        misled = features.any? { |feature, value| changes_setup?(feature, value) }
        features.each { |feature, value| negotiate(feature, value) }
        return unless misled && @board.known?

        @board.forget
        return if !@asking || @slow_features

        @slow_features = true
        raise LateFeatures
      end

      # `done=0` as the first word from an engine announces that all its features are still to come.
      def changes_setup?(feature, value)
        return value == '0' && @features == DEFAULTS if feature == 'done'

        %w[usermove setboard].include?(feature) && offers?(feature) != (value == '1')
      end

      def negotiate(feature, value)
        @features[feature] = value
        @dialect.name = @name = value if feature == 'myname' && !value.empty?
        XBoardText.option(feature, value)&.then do |option|
          @options = [*@options.reject { |known| known.name == option.name }, option]
        end
        write("#{ACCEPTED.include?(feature) ? 'accepted' : 'rejected'} #{feature}")
      end
    end
    private_constant :XBoardFeatures
  end
end
