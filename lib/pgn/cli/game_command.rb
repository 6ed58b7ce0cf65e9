# frozen_string_literal: true

require_relative 'choosing'
require_relative 'command'
require_relative 'progress'

module PGN
  module CLI
    # The habits of the commands that read games: files or standard input, bad games, `--rejects` and progress.
    #
    # A subclass calls `reading_options` and then `choosing_options` in `define_options`. In `call` it wraps its work
    # in `with_games`, uses `each_game` or `bulk` inside, and returns what `with_games` does.
    class GameCommand < Command
      include Choosing

      private

      attr_reader :bad_games

      def reading_options(parser, shard: false)
        parser.group('Reading')
        parser.on('--shard I/N', 'Handle only part I of N of the input, from 1') { |text| @shard = text } if shard
        parser.on('--rejects FILE', "Save the text of #{rejected} in FILE") { |path| @rejects_path = path }
        parser.on('--strict', "Accept only the PGN standard's import format") { reader_options[:strict] = true }
        parser.on('--encoding NAME', 'Read in this encoding, such as Windows-1251') do |name|
          reader_options[:encoding] = name
        end
        parser.on('--language NAME', 'Read the piece letters in this language, such as de') do |name|
          reader_options[:language] = name
        end
        { max_game_bytes: 'The longest game (default: 64 MiB)', max_depth: 'The deepest variation (default: 1000)' }
          .each do |option, help|
          parser.on("#{flag(option)} N", help) { |text| reader_options[option] = whole_number(text, flag(option), 1..) }
        end
      end

      def flag(option) = "--#{option.to_s.tr('_', '-')}"

      def count_of_games(count) = "#{count} #{count == 1 ? 'game' : 'games'}"

      def rejected = 'bad games and duplicates'

      # Whether results come out while the work goes on, and so would run into a progress bar.
      def streams? = false

      def reader_options = @reader_options ||= {}

      # Yields where results go.
      # @return [Integer] the exit status
      def with_games(paths)
        @inputs = share_of(paths)
        mention_unknown_openings
        @bad_games = @warnings = 0
        @progress = progress_through(@inputs.compact.map(&:size))
        catch(:keep_input) do
          with_output do |output|
            with_rejects { yield output }
            mention_choice
            keep_input if @destination.replaces_input? && (@lost_text || @outputs.closed?(@rejects_destination))
          end
        end
        mention_warnings
        bad_games.zero? ? OK : BAD_INPUT
      ensure
        @progress&.clear
      end

      # @return [Array] an input for each path, or `nil` where it belongs to other shards
      def share_of(paths)
        shard = Bulk::Shard.new(@shard)
        shard.check(query)
        shard.parts(inputs_for(paths.empty? ? ['-'] : paths), encoding: reader_options[:encoding])
      end

      def whole? = Bulk::Shard.new(@shard).whole?

      def origin(paths) = { inputs: or_stdin(paths), whole: whole?, also_read: criteria.fetch(:where_file, []) }

      def progress_through(sizes)
        Progress.new((stderr unless streams? && on_screen?), total: (sizes.sum if sizes.all?))
      end

      def on_screen? = !output_path && stdout.respond_to?(:tty?) && stdout.tty?

      def inputs_for(paths)
        paths.map do |path|
          next Reader::Input::Stream.new(stdin.binmode, path: '(stdin)') if path == '-'
          raise Errno::EISDIR, path if File.stat(path).directory?
          raise Errno::EACCES, path unless File.readable?(path)

          Reader::Input::Path.new(path)
        end
      end

      # Yields each chosen game of every input.
      def each_game(validate: true, pools: false, **options, &block)
        selection = Reader::Selection.new(query, query.native(finds_slips: true, pools:), validate, @rejects)
        each_reader(**options) do |reader|
          selection.read(reader) do |game|
            yield game
            advance(reader)
          end
        end
        @outcome = selection.finish(whole: whole?, &block)
      ensure
        selection&.close
      end

      # Every input, for work on every core.
      # @param type [Class] {Bulk} or a subclass, which gets `options` too
      def bulk(query = self.query, type: Bulk, **options)
        type.new(@inputs, query, threads:, origin: { whole: whole? }, on_duplicates: @rejects&.method(:write),
                                 on_progress: @progress.method(:update), on_outcome: ->(outcome) { @outcome = outcome },
                                 **handlers, **reader_options, **options)
      end

      def handlers = { on_error: method(:reject), on_warning: method(:note) }

      def note(warning)
        @destination.check_warning(warning)
        @warnings += 1
      end

      def mention_warnings
        return if @warnings.zero?

        mention "pgn2: #{@warnings} #{@warnings == 1 ? 'warning' : 'warnings'}. Run 'pgn2 check' to see why."
      end

      def mention(message)
        @progress.clear
        stderr.puts message
      end

      def each_reader(**options)
        @bytes_done = 0
        @inputs.compact.each do |input|
          reader = Reader.new(input, **handlers, **reader_options, **options)
          yield reader
          @bytes_done += reader.bytes_read
        end
      end

      def advance(reader) = @progress.update(@bytes_done + reader.bytes_read)

      # Reports a bad game, and saves its text if it can.
      def reject(error)
        @bad_games += 1
        @progress.clear
        report(error)
        @lost_text ||= !(error.repaired? || (@rejects && error.bytes))
        save_reject(error.bytes || error.source.to_s)
      end

      def report(error) = stderr.puts(error.message)

      def save_reject(text)
        @rejects&.write(text, text.b.end_with?("\n\n", "\n\r\n") ? '' : "\n\n")
      end

      # A command whose PGN is not the games that it read must say no.
      def may_replace_input? = true

      def plan_output(paths)
        super
        if !may_replace_input? && @destination.replaces_input?
          raise UsageError, "#{Text.utf8(output_path)} is also the input, and would lose its games"
        end

        @rejects_destination = @rejects_path && @outputs.add(rejects_destination(paths))
      end

      def rejects_destination(paths)
        raise UsageError, '--rejects needs a file, not -' if @rejects_path == '-'

        Destination.new(@rejects_path, :rejects, **origin(paths)).tap do |rejects|
          next unless rejects.collides_with?(@destination)

          raise UsageError, "--rejects must name a file of its own, not #{Text.utf8(@rejects_path)}"
        end
      end

      def with_rejects
        return yield unless @rejects_destination

        @outputs.open(@rejects_destination) do |file|
          @rejects = file
          yield
        end
      end

      def keep_input
        advice = @rejects ? 'Not all of the bad input could be saved' : 'Add --rejects FILE to save its bad games'
        stderr.puts "pgn2: #{Text.utf8(output_path)} is unchanged, because it is also the input. #{advice}."
        throw :keep_input
      end
    end
  end
end
