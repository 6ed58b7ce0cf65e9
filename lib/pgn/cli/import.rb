# frozen_string_literal: true

require_relative 'query_command'

module PGN
  module CLI
    # `pgn2 import`
    class Import < QueryCommand
      USAGE = '[options] [FILE...] -o FILE'
      EXAMPLE = "pgn2 import twic*.zip masters.pgn.zst -o games.pgndb\n" \
                'pgn2 import twic1600g.zip -o games.pgndb --append --unique'

      private

      def output_format = :database

      def appends? = true

      def plan_output(paths)
        raise UsageError, 'import needs a file to write, such as -o games.pgndb' unless output_path

        super
      end

      def call(paths)
        replaces = !output_options[:append] && File.size?(output_path)
        added = nil
        status = with_database(paths) { |games, file| added = games.add_to_database(file, @destination) }
        stdout.puts result(added, replaces) if @destination.size
        status
      end

      def result(added, replaces)
        file = Text.utf8(output_path)
        unless output_options[:append]
          return "#{count_of_games(added)} in #{file}#{', in place of what it held' if replaces}"
        end

        "#{count_of_games(added)} added to #{file}, which has #{@destination.size}"
      end
    end
  end
end
