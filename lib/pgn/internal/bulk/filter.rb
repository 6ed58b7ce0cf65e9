# frozen_string_literal: true

module PGN
  class Bulk
    # {PGN.filter}
    module Filter
      def self.call(sources, output, **options)
        Bulk.open(sources, **options.except(*Writing::OPTIONS)).filter(output, **options.slice(*Writing::OPTIONS))
      end
    end
  end
end
