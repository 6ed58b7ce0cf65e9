# frozen_string_literal: true

module PGN
  class Engine
    # Reads the mates of UCI engines that give one in centipawns, or count the mating move as 0.
    # @api private
    module UCIMates
      # Engines score an ending that they know to be won below this.
      LEAST_MATE = 9000

      class << self
        # @param fields [Hash] the keywords for {Request#report}
        # @return [Hash] the same, with the mate that their line proves
        def corrected(fields, request)
          mate = (request.mate_in_line(fields[:pv]) if fields[:pv] && doubtful?(fields))
          return fields if mate.nil? || (fields[:cp] && fields[:cp].positive? != mate.positive?)

          fields.except(:cp).merge(mate:)
        end

        private

        # A win from tablebases has such a score too, and its line need not be the best defence.
        def doubtful?(fields)
          return fields[:mate].zero? if fields[:mate]

          fields[:cp].to_i.abs >= LEAST_MATE && !fields[:bound] && fields[:tbhits].to_i.zero?
        end
      end
    end
    private_constant :UCIMates
  end
end
