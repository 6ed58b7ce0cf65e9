# frozen_string_literal: true

require_relative 'lookup'
require_relative 'polyglot/book'

module PGN
  # Polyglot opening books, the `.bin` files that engines and GUIs share.
  module Polyglot
    class << self
      # @return [Integer] the format's 64-bit key
      def key(position) = Native::Book.key(Lookup.position(position))

      # Writes one book with the positions of several. It may replace one of them.
      # @param overlap [:sum, :first] for a position in several books: add up the weights of each move,
      #   or keep only the moves of the first book that has it
      # @return [Integer] the number of moves written
      def merge(book_paths, out_path, overlap: :sum)
        unless %i[sum first].include?(overlap)
          raise InvalidArgumentError, "overlap: must be :sum or :first, not #{overlap.inspect}"
        end

        paths = [book_paths].flatten.map { |path| Lookup.path(path) }
        raise InvalidArgumentError, 'no book to merge' if paths.empty?

        with_output(out_path) { |out| write(Native::BookCompiler.merge(paths, overlap == :first), out) }
      end

      private

      def with_output(target, &)
        # A Pathname can write too, but each time from the start of its file.
        stream = target.is_a?(IO) || (target.respond_to?(:write) && !target.respond_to?(:to_path))
        stream ? yield(target) : AtomicFile.open(Lookup.path(target), &)
      end

      def write(compiler, out)
        while (bytes = compiler.next_bytes)
          out.write(bytes)
        end
        compiler.records
      ensure
        compiler.close
      end
    end
  end
end
