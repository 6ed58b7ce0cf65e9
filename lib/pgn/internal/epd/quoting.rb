# frozen_string_literal: true

module PGN
  class EPD
    # Text in quotes. The standard has no escapes, so a backslash may be one of ours or just a backslash.
    module Quoting
      ESCAPES = { '\\' => '\\\\', '"' => '\"', "\n" => '\n', "\r" => '\r', "\t" => '\t' }.freeze
      # For text in which the short escapes would look like a path.
      LONG_ESCAPES = ESCAPES.merge("\n" => '\u{a}', "\r" => '\u{d}', "\t" => '\u{9}').freeze
      UNESCAPES = ESCAPES.invert.merge(LONG_ESCAPES.invert).freeze
      ESCAPE = Regexp.union(UNESCAPES.keys).freeze
      # A drive, a server, a relative path or a variable, then a name that starts like an escape.
      PATH_START = /(?:(?<![^\s(=])(?:[C-Zc-z]:|\.\.?|%\w++%)|\A\\\\[\w.-]++)\\[nrt][a-z]/
      FILE_NAME = /[\w-]\\[nrt][\w-]*+\.[a-z][a-z0-9]{1,3}\b(?![.\w])/
      # Common folders whose names, without the first letter, begin no line of ordinary text.
      FOLDERS = %w[new newer newest notes nalimov rapid release releases repertoire reports results root tablebase
                   tablebases tactic tactical tactics temp test tests testsuite testsuites theory tmp tools
                   tournament tournaments twic txt].freeze
      FOLDER = /\\(?:#{FOLDERS.join('|')})(?![[:alpha:]])/

      class << self
        # @param inside [String] what stands between the quotes
        def read(inside) = escaped?(inside) ? inside.gsub(ESCAPE, UNESCAPES) : inside.gsub('\"', '"')

        def write(text)
          inside = text.gsub(/[\\"\n\r\t]/, ESCAPES)
          %("#{escaped?(inside) ? inside : text.gsub(/[\\"\n\r\t]/, LONG_ESCAPES)}")
        end

        private

        # A writer who escapes leaves no other backslash, and doubles those of a path.
        def escaped?(inside)
          return true unless inside.include?('\\')
          return false if inside.gsub(ESCAPE, '').include?('\\') || PATH_START.match?(inside)

          inside.include?('\\\\') || !(FILE_NAME.match?(inside) || FOLDER.match?(inside))
        end
      end
    end
    private_constant :Quoting
  end
end
