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
      end

      # Refuses a wrong `-o` before any work is done.
      def plan_output(arguments)
        target = output_path || @default_output
        @destination = @outputs.add(Destination.new(target, output_format, **origin(arguments)))
      end
    end
    private_constant :OutputOptions
  end
end
