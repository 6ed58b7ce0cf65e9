# frozen_string_literal: true

module PGN
  class Engine
    # A setting that an engine offers.
    class Option
      BOOLEANS = { 'true' => true, 'false' => false, '1' => true, '0' => false }.freeze
      private_constant :BOOLEANS

      attr_reader :name, :default
      # @return [:check, :spin, :combo, :string, :button]
      attr_reader :type
      # @return [Integer, nil] a limit of a `:spin`
      attr_reader :min, :max
      # @return [Array<String>] the values of a `:combo`
      attr_reader :choices

      # @api private
      # @return [Hash] the options by name, where `[]` ignores case
      def self.index(options)
        by_name = Hash.new { |_, name| options.find { |option| option.named?(name) } }
        by_name.update(options.to_h { |option| [option.name, option] }).freeze
      end

      # @api private
      def initialize(name:, type:, default: nil, min: nil, max: nil, choices: [])
        @name = name
        @type = type
        @default = default
        @min = min
        @max = max
        @choices = choices.freeze
        freeze
      end

      # @api private
      def named?(other) = name.casecmp?(Text.squeeze(other.to_s))

      # @api private
      # @return [Boolean, Integer, String, nil] the value in this option's type; `nil` for a button
      def cast(value)
        return if type == :button

        text = Text.utf8(value.to_s)
        cast = convert(text) unless value.nil? || value.is_a?(Enumerable)
        raise InvalidArgumentError, "option '#{name}' takes #{accepted}, not #{value.inspect}" if cast.nil?

        cast
      end

      private

      def convert(text)
        case type
        when :check then BOOLEANS[text.downcase]
        when :spin then Integer(text, 10, exception: false)&.then { |number| number if (min..max).cover?(number) }
        when :combo then choices.find { |choice| choice.casecmp?(text) }
        else text unless text.match?(/[[:cntrl:]\u2028\u2029]/) # A line break would start a command.
        end
      end

      def accepted
        case type
        when :check then 'true or false'
        when :spin then ['a whole number', ("from #{min}" if min), ("to #{max}" if max)].compact.join(' ')
        when :combo then "one of #{choices.join(', ')}"
        else 'one line of text'
        end
      end
    end
  end
end
