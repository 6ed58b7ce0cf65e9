# frozen_string_literal: true

module PGN
  module Render
    # Links the viewer's JavaScript modules into one script, because a page that is one file can import nothing.
    #
    # Each module runs once, in a scope of its own, after those that it imports.
    class Script
      IMPORT = %r{^import (\{[\w\s,]+\}) from '\./([\w-]+)\.js';\n}
      EXPORT = /^export (?=(?:async function|function|class|const) (\w+))/

      # @yieldparam name [String] of a module, for which the block gives the source
      def initialize(&source)
        @source = source
        @exports = {}
        @text = +"const modules = {};\n"
      end

      # @return [String] the module, with all that it needs
      def link(name)
        add(name)
        "(() => {\n'use strict';\n#{@text}})();\n"
      end

      private

      # @return [Array<String>] what the module exports
      def add(name)
        return @exports[name] || refuse(name, 'imports itself') if @exports.key?(name)

        @exports[name] = nil
        source = @source.call(name)
        source.scan(IMPORT) do |names, other|
          missing = names.scan(/\w+/) - add(other)
          refuse(name, "imports #{missing.first}, which #{other}.js does not export") if missing.any?
        end
        @exports[name] = write(name, source)
      end

      def write(name, source)
        exports = source.scan(EXPORT).flatten
        body = source.gsub(IMPORT, "const \\1 = modules['\\2'];\n").gsub(EXPORT, '')
        refuse(name, 'has a kind of import or export that cannot be linked') if body.match?(/^(?:import|export)\b/)
        @text << "modules['#{name}'] = (() => {\n#{body}return { #{exports.join(', ')} };\n})();\n"
        exports
      end

      def refuse(name, fault) = raise(InternalError, "a bug in pgn2: #{name}.js #{fault}")
    end
  end
end
