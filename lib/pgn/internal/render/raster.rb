# frozen_string_literal: true

module PGN
  module Render
    # Diagrams as PNG and GIF, which the core paints from their SVG.
    module Raster
      # Painting cannot be interrupted, and its time and memory grow with the square of the size.
      PNG_SIZES = (1..8192)
      GIF_SIZES = (1..2048)
      # In seconds. Browsers stretch a shorter frame to a tenth of a second.
      DELAYS = (0.02..60)
      # How many times as long the last frame stays, before the animation starts again.
      LAST_FRAME = 3
      # Beside a busy thread, each call that lets others run costs a tenth of a second.
      FRAMES_AT_ONCE = 32

      class << self
        # @param subject [Position, Node]
        def png(subject, size: 400, **options)
          size = Diagram.checked_size(size, PNG_SIZES).round
          Native::Raster.png(subject.to_svg(size:, **options), size)
        end

        # @param steps [Array<Step>] one for each frame
        def gif(steps, size: 400, delay: 1, flipped: false, coordinates: true)
          animation = Native::Animation.new(Diagram.checked_size(size, GIF_SIZES).round)
          delay = hundredths(delay)
          steps.each_slice(FRAMES_AT_ONCE) do |batch|
            animation.add(batch.map do |step|
              svg = step.position.to_svg(**Diagram.options_for(step), flipped:, coordinates:)
              [svg, step.equal?(steps.last) ? delay * LAST_FRAME : delay]
            end)
          end
          animation.finish
        end

        private

        def hundredths(delay)
          return (delay * 100).round if delay.is_a?(Numeric) && delay.real? && DELAYS.cover?(delay)

          Arguments.refuse(delay, "a delay: a number of seconds from #{DELAYS.begin} to #{DELAYS.end}")
        end
      end
    end
  end
end
