# frozen_string_literal: true

module PGN
  module CLI
    class Book < Command
      # `pgn2 book merge`
      class Merge < Command
        include Action

        USAGE = '[options] BOOK...'
        EXAMPLE = 'pgn2 book merge repertoire.bin masters.bin --overlap first -o book.bin'

        private

        def define_options(parser)
          @overlap = :sum
          help = ['For a position in several books: add up the weights', "(sum, the default), or keep the first book's"]
          parser.on('--overlap sum|first', %i[sum first], *help) { |overlap| @overlap = overlap }
          output_option(parser)
        end

        def output_format = :merged_book

        def origin(paths) = { inputs: paths }

        def call(paths)
          expect_somewhere_to_write
          moves = with_output { |out| Polyglot.merge(paths, out, overlap: @overlap) }
          stderr.puts "#{counted(moves, 'move')} from #{counted(paths.size, 'book')}"
          OK
        end
      end
    end
  end
end
