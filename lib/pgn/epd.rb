# frozen_string_literal: true

require_relative 'internal/four_fields'
require_relative 'internal/epd/operations'
require_relative 'internal/epd/reader'
require_relative 'internal/epd/variant_reader'

module PGN
  # A line of Extended Position Description: four FEN fields, then operations such as `bm Qxg6#; id "one";`.
  class EPD
    include FourFields

    # The counters of a plain FEN, which stand where the operations begin, perhaps after a stray dash.
    COUNTERS = /\A(?:(?:#{Splitter::DASH}++\s++)++(?=\d+\s+\d))?(\d+)(?:\s+(\d+))?(?=[\s;]|\z)/
    # An empty fourth field may touch the first opcode, as in `w - -bm e4`.
    FIELDS = /\A\s*((?:[^\s;]++\s++){3}#{Splitter::DASH}(?=[a-z]{2}|[cv]\d\s++")|(?:[^\s;]+\s*){0,4})/
    private_constant :COUNTERS, :FIELDS

    class << self
      # Yields each position of a file of EPD or FEN lines, skipping blank lines and comments.
      # The file may be compressed, or an archive.
      #
      # @param source [String, Pathname, IO]
      # @param on_error [Symbol, #call] `:raise`, `:skip`, or a callable that receives each error
      # @param on_warning [Symbol, #call, nil] the same for what is passed over in an archive
      # @raise [ParseError] with the number of a bad line
      def foreach(source, chess960: false, on_error: :raise, on_warning: nil, &block)
        return enum_for(:foreach, source, chess960:, on_error:, on_warning:) unless block

        Reader.new(chess960:, on_error:, on_warning:).each(source, &block)
        nil
      end

      # @return [Array<EPD>] all that {.foreach} yields
      def read(source, **options) = [].tap { |lines| foreach(source, **options) { |epd| lines << epd } }

      # @api private
      # @return [Array<Position>] those of a file, by the rules of a variant or else of standard chess
      def positions(source, variant:, on_warning:)
        return read(source, on_warning:).map(&:to_position) unless variant

        VariantReader.new(variant:, on_warning:).to_enum(:each, source).to_a
      end
    end

    # @raise [InvalidPositionError] if the board cannot be read
    def initialize(string = nil, chess960: false)
      @chess960 = true if chess960
      return if string.nil?

      line = FIELDS.match(Text.utf8(string))
      assign_four_fields(line[1].split)
      self.ops = line.post_match.strip
    end

    # @return [String, nil] all that follows the four fields: as it was written, until an operation changes
    def ops
      return @ops if @operations == @as_read

      text = Operations.write(with_counters(@operations), operations_text) { bare_position }
      text unless text.empty?
    end

    def ops=(text)
      @ops = field(text)
      @operations = @as_read = nil
    end

    # Moves are an Array of SAN, a number is an Integer or Float, text is a String, several operands are an
    # Array, and none is `true`.
    #
    # @return [Hash{String => Object}] by opcode, in order; changes to it change the line
    # @raise [InvalidArgumentError] if they cannot be read, or a move is illegal
    def operations
      return @operations if @operations
      return read_operations.freeze if frozen?

      @as_read = read_operations
      @operations = Operations.copy(@as_read)
    end

    # @return [Object, nil] one of the {#operations}
    def [](opcode) = operations[opcode.to_s]

    # Sets an operation, or with nil removes it. Moves may be in any notation.
    def []=(opcode, value)
      if value.nil?
        operations.delete(opcode.to_s)
      else
        operations.merge!(Operations.read(Operations.write(opcode.to_s => value) { bare_position }) { bare_position })
      end
    end

    # @return [Position] with the counters of `hmvc` and `fmvn`, or of a plain FEN, or else 0 and 1
    def to_position
      given = @operations || Operations.counters(operations_text)
      counters = with_counters(given)
      position_with(*%w[hmvc fmvn].map { |opcode| counter(opcode, counters[opcode]) })
    end

    def to_s = [four_fields, ops].compact.join(' ')

    private

    def initialize_copy(_original)
      super
      @operations &&= Operations.copy(@operations)
    end

    def operations_text = @ops.to_s.sub(COUNTERS, '')

    def read_operations = Operations.read(operations_text) { bare_position }

    def counter(opcode, value)
      value.to_s.match?(/\A\d*\z/) ? value : Arguments.refuse(value, "a value for #{opcode}: a whole number from 0")
    end

    def bare_position = position_with(0, 1)

    # EPD has no fields for a FEN's counters, so in a rewritten line they become operations.
    def with_counters(operations)
      halfmove, fullmove = COUNTERS.match(@ops.to_s)&.captures
      counters = { 'hmvc' => halfmove.to_i, 'fmvn' => (fullmove || 1).to_i }
      counters.values == [0, 1] ? operations : counters.merge(operations)
    end
  end
end
