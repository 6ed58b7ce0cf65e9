# frozen_string_literal: true

require_relative 'splitter'

module PGN
  class EPD
    # Between the text of operations and their values. The block gives the position, when there are moves.
    module Operations
      # What may follow a move after a space, and says nothing that the position does not.
      SIGNS = /(?<=[^\s,])\s++(?:[+#!?†‡]++|e\.?p\.?[+#!?]*+)(?![^\s,])/
      PROMOTION = /(?<=[18])\s*+=\s*+(?=[QRBNqrbn])/

      class << self
        def read(text, &)
          Splitter.split(text).to_h { |opcode, operands| [opcode, value(opcode, operands, &)] }
        end

        # Only `hmvc` and `fmvn`, so that a position can be had from a line whose other operations are bad.
        def counters(text)
          return {} unless text.match?(/hmvc|fmvn/)

          Splitter.split(text).slice('hmvc', 'fmvn').to_h { |opcode, operands| [opcode, value(opcode, operands)] }
        end

        # @param source [String] the text that they were read from
        def write(operations, source = '', &)
          written = Splitter.split(source)
          operations.compact.map do |opcode, value|
            opcode = Text.utf8(opcode.to_s)
            Arguments.refuse(opcode, 'an EPD opcode') unless opcode[Splitter::OPCODE] == opcode
            texts = unchanged_words(opcode, value, written[opcode]) || operand_texts(opcode, value, &)
            "#{[opcode, *texts].join(' ')};"
          end.join(' ')
        end

        def copy(operations)
          operations.transform_values { |value| value.is_a?(Array) ? value.map(&:dup) : value.dup }
        end

        private

        def value(opcode, operands, &)
          return moves(opcode, move_words(operands), &) if moves?(opcode)
          return true if operands.empty?
          return scalar(operands.first) if operands.one?
          return operands.map(&:text).join(' ') if Splitter::PROSE.match?(opcode) && operands.none?(&:quoted)

          operands.map { |operand| scalar(operand) }
        end

        def scalar(operand)
          return operand.text if operand.quoted

          case operand.text
          when /\A[-+]?\d+\z/ then operand.text.to_i
          when /\A[-+]?\d{1,99}\.\d{1,99}(?:e[-+]?\d{1,2})?\z/ then operand.text.to_f
          else operand.text
          end
        end

        def moves?(opcode) = Splitter.moves?(opcode)

        # Test suites put commas between moves, and move numbers in lines.
        def move_words(operands)
          text = operands.map(&:text).join(' ').gsub(SIGNS, '').gsub(PROMOTION, '=')
          text.split(/[\s,]+/).map { |word| word.sub(/\A\d+\.+/, '') } - ['']
        end

        def moves(opcode, words)
          return [] if words.empty?

          position = yield
          words.map do |word|
            position.san(word).tap { position = position.move(word) if Splitter::LINES.include?(opcode) }
          end
        end

        # The value alone would turn `id 007` into `id 7`, and put `eco B20` in quotes.
        def unchanged_words(opcode, current, operands)
          return if operands.nil? || moves?(opcode) || operands.any?(&:quoted)

          operands.map(&:text) if value(opcode, operands).eql?(current)
        end

        def operand_texts(opcode, value, &)
          values = value.is_a?(Array) ? value : [value]
          return [] if value == true
          return values.map { |operand| operand_text(opcode, operand) } unless moves?(opcode)

          moves(opcode, move_words(move_texts(opcode, values, &).map { |text| Splitter::Operand.new(text) }), &)
        end

        def move_texts(opcode, moves)
          moves = Arguments.line(moves) { yield.native } if Splitter::LINES.include?(opcode)
          moves.map { |move| Arguments.move(move) { yield.native } }
        end

        def operand_text(opcode, operand)
          case operand
          when String, Symbol then Quoting.write(Text.utf8(operand.to_s))
          when Integer then operand.to_s
          when Float then operand.finite? ? operand.to_s : Arguments.refuse(operand, 'a number that EPD can hold')
          else raise WrongTypeError, "#{opcode} takes text, numbers or an Array of them, not #{operand.class}"
          end
        end
      end
    end
    private_constant :Operations
  end
end
