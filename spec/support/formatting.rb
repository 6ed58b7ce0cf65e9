# frozen_string_literal: true

# Runs `PGN.format` on a text.
module Formatting
  def formatted(text, **options)
    StringIO.new(+'').tap { |output| PGN.format(StringIO.new(text), output, **options) }.string
  end

  # The text and the errors' messages.
  def formatted_with_errors(text, **options)
    errors = []
    [formatted(text, on_error: errors.method(:push), **options), errors.map(&:message)]
  end

  def formatted_moves(text, **options) = moves_in(formatted(text, width: 0, **options))

  def moves_in(output) = output.lines(chomp: true).grep_v(/\A(\[|\z)/).join("\n")

  # Only the tags that differ from those of a game without any.
  def formatted_tags(text, **options)
    (PGN.parse(formatted(text, **options)).first.tags.to_a - PGN.parse(formatted('1. e4 *')).first.tags.to_a).to_h
  end
end
