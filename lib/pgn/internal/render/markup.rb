# frozen_string_literal: true

module PGN
  module Render
    # Keeps users' text as text inside SVG and HTML.
    module Markup
      ENTITIES = { '&' => '&amp;', '<' => '&lt;', '>' => '&gt;', '"' => '&quot;', "'" => '&#39;' }.freeze
      # XML has no way to write these, not even as entities.
      UNWRITABLE = /[\u0000-\u0008\u000B\u000C\u000E-\u001F\uFFFE\uFFFF]/

      module_function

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
