# frozen_string_literal: true

module PGN
  module CLI
    # `-o`, and the options that say how it is written.
    module OutputOptions
      private

      def output_option(parser)
        parser.on('-o', '--output FILE', 'Write to FILE, replacing it only when all is written') do |path|
          @output_path = path unless path == '-'
        end
        parser.on('--append', 'Add to FILE, all or nothing') { output_options[:append] = true } if appends?
        split_options(parser) if splits?
      end

      def split_options(parser)
        parser.on('--split-by TAG', "Write a file for each value, with -o 'folder/{}.pgn'") do |tag|
          output_options.merge!(split_by: tag, on_slip: method(:mention))
        end
        parser.on('--split-every N', 'Write a numbered file for each N games, in the same way') do |text|
          output_options[:split_every] = whole_number(text, '--split-every', 1..)
        end
      end

      def appends? = output_format == :pgn

      # Only a command that writes whole games at a time may say so.
      def splits? = false

      # The keywords of {Destination.for}.
      def output_options = @output_options ||= {}

      # Refuses a wrong `-o` before any work is done.
      def plan_output(arguments)
        target = output_path || @default_output
        @destination = @outputs.add(Destination.for(target, output_format, **origin(arguments), **output_options))
      end
    end
    private_constant :OutputOptions
  end
end
