# frozen_string_literal: true

require_relative 'query_command'

module PGN
  module CLI
    # `pgn2 dedupe`
    class Dedupe < QueryCommand
      EXAMPLE = <<~TEXT
        pgn2 dedupe twic*.zip club.pgn --rejects dropped.pgn -o all.pgn
        pgn2 dedupe new.pgn --not-in all.pgn --append -o all.pgn
      TEXT

      private

      def own_options(parser)
        parser.on('--not-in FILE', 'Also drop the games that FILE has. May be repeated') { |path| others << path }
      end

      def others = @others ||= []

      def output_format = :pgn

      def origin(paths) = super.merge(also_read: others.empty? ? [] : or_stdin(others)) { |_, old, new| old + new }

      def call(paths)
        if others.include?('-') && or_stdin(paths).include?(stdin)
          raise UsageError, 'standard input cannot hold both the games and those of --not-in'
        end

        counts = nil
        status = with_games(paths) do |output|
          counts = bulk(type: Bulk::Dedupe, on_duplicates: @rejects && method(:save)).dedupe(output, elsewhere)
          @destination.check_count(counts.kept)
        end
        status.tap { mention_dropped(counts) unless @is_unchanged }
      end

      def keep_input
        @is_unchanged = true
        super
      end

      # These games stay where they are, so a bad one is reported but not saved.
      def elsewhere
        on_error = lambda do |error|
          @bad_games += 1
          report(error)
        end
        Bulk::Dedupe.new(inputs_for(others), Query.new, threads:, on_error:, **reader_options)
      end

      def save(text) = Destination::Writer.hand_over(text, @rejects)

      # Those of `--unique` are counted with the rest.
      def mention_duplicates(_count) = nil

      def mention_dropped(counts)
        dropped = counts.dropped + @outcome.duplicates
        detail = ", #{counts.found_elsewhere} of them by --not-in" unless others.empty?
        stderr.puts "pgn2: dropped #{dropped} #{dropped == 1 ? 'duplicate' : 'duplicates'}#{detail}."
      end
    end
  end
end
