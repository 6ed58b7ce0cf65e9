# frozen_string_literal: true

module PGN
  module Polyglot
    # Makes books, for the library and the command alike. Both methods give the number of moves written.
    # @api private
    module Writer
      DEFAULTS = { max_ply: 30, min_games: 3 }.freeze
      # No count can matter past this, and the native side takes machine words.
      LARGEST = (2**62) - 1

      class << self
        # Yields the ledger to fill. See {Bulk#tally}.
        def build(out, max_ply:, min_games:)
          min_games = count(min_games, :min_games, 0)
          ledger = Native::BookLedger.new(count(max_ply, :max_ply, 1))
          yield ledger
          write(ledger.compile(min_games), out)
        ensure
          ledger&.close
        end

        def merge(paths, out, overlap:)
          Arguments.refuse(overlap, 'an overlap: :sum or :first') unless %i[sum first].include?(overlap)
          raise InvalidArgumentError, 'no book to merge' if paths.empty?

          write(Native::BookCompiler.merge(paths, overlap == :first), out)
        end

        private

        def count(number, name, least)
          [Arguments.whole_number(number, least.., "a whole number from #{least}, as #{name} must be"), LARGEST].min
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
end
