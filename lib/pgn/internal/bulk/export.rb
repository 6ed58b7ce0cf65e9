# frozen_string_literal: true

module PGN
  class Bulk
    # {PGN.export}
    module Export
      def self.call(sources, output, **options)
        layout = Layout.new(output, **options.slice(*Layout::OPTIONS))
        Bulk.open(sources, **options.except(*Layout::OPTIONS, *Writing::OPTIONS))
            .export(output, layout, **options.slice(*Writing::OPTIONS))
      end
    end
  end
end
