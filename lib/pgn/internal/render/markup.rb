# frozen_string_literal: true

module PGN
  module Render
    # Keeps users' text as text inside SVG and HTML.
    module Markup
      ENTITIES = { '&' => '&amp;', '<' => '&lt;', '>' => '&gt;', '"' => '&quot;', "'" => '&#39;' }.freeze
      # XML has no way to write these, not even as entities.
      UNWRITABLE = /[\u0000-\u0008\u000B\u000C\u000E-\u001F\uFFFE\uFFFF]/
      # The blocks of scripts that run from right to left, and the controls that turn text round.
      TURNS_TEXT = /[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC\u{10800}-\u{10FFF}\u{1E800}-\u{1EFFF}\u200F\u202A-\u202E]/
      ISOLATES = "\u2066-\u2069"

      module_function

      # Keeps a text from moving its neighbours where there is no markup to do so, as in a window's title.
      def isolate(text)
        text = text.delete(ISOLATES)
        text.match?(TURNS_TEXT) ? "\u2068#{text}\u2069" : text
      end

      # For an element's content or a quoted attribute.
      def escape(text) = Text.utf8(text).gsub(UNWRITABLE, "\uFFFD").gsub(/[&<>"']/, ENTITIES)

      # JSON that cannot end, or comment out, the `script` element that holds it.
      def json(value)
        require 'json' unless defined?(::JSON.generate)
        JSON.generate(value).gsub(/[<>&\u2028\u2029]/) { |character| format('\u%04x', character.ord) }
      end
    end
  end
end
