# frozen_string_literal: true

module PGN
  class Destination
    # Adds to what a file holds, if that is of the same kind. Its draft starts as a copy, so a failure loses nothing.
    class Addition
      FORMATS = %i[pgn csv jsonl fen epd training].freeze
      BOARD = %r{\A(?:[1-8a-z]+/){7}[1-8a-z]+(?:\s|\z)}i
      # No more than this is kept of the first line and of the last.
      LINE_BYTES = 16 << 20
      BOM = "\uFEFF".b.freeze

      # Takes the new text. A file with a beginning needs no header.
      class Continuation < Writer; end

      # Reads the file, and refuses one that cannot be added to.
      # @param columns [Array<String>, nil] those of a table
      # @param header [Boolean] whether a CSV must have one
      def initialize(path, format, packing, columns: nil, header: true)
        @path = path
        @format = format
        @packing = packing
        @columns = columns
        @header = header
        @last_game = Native::Output.last_game(path, packing) if format == :pgn
        @seam = seam_after_lines unless @last_game
        @is_added = false
      rescue IOError => e
        refuse(e.message)
      end

      # A compressed file gets another part, but a zip archive's file is packed again.
      def copy_to_file(file)
        IO.copy_stream(@path, file) unless @packing == 'zip'
      rescue SystemCallError => e
        raise SystemCallError.new(@path, e.errno), cause: nil
      end

      # Yields where the new text goes.
      def continue(io)
        each_chunk { |chunk| io.write(chunk) } if @packing == 'zip'
        yield((@is_blank ? Writer : Continuation).new { |text| io.write(fit(text)) })
      end

      def added? = @is_added

      private

      def each_chunk(&) = Native::Output.each_chunk(@path, @packing, @format != :training, &)

      def fit(text)
        text = text.b.gsub("\n", "\r\n") if @crlf
        return text if added?

        text = text.b.delete_prefix(BOM) unless @is_blank || @format == :training
        (seam_before(text).b + text.b).tap { @is_added = true }
      end

      def seam_before(text)
        @seam || Native::Output.seam(@last_game, text)
      rescue IOError => e
        refuse(e.message)
      end

      def seam_after_lines
        return seam_after_records if @format == :training

        first, unended = first_and_unended_line
        @is_blank = first.empty?
        return '' if @is_blank

        check_lines(first.chomp, unended) unless @format == :pgn
        # DuckDB refuses a CSV with both kinds of line end.
        @crlf = @format == :csv && first.end_with?("\r\n")
        unended.empty? ? '' : first[/\r?\n\z/] || "\n"
      end

      def seam_after_records
        size = 0
        each_chunk { |chunk| size += chunk.bytesize }
        (size % Native::Bulk.record_bytes).zero? ? '' : refuse('it does not hold whole records of training data')
      end

      def first_and_unended_line
        first, unended = Array.new(2) { ''.b }
        quotes = 0
        each_chunk do |chunk|
          first << chunk[0..chunk.index("\n")] unless first.end_with?("\n") || first.bytesize > LINE_BYTES
          ending = @format == :csv ? end_of_row(chunk, quotes += chunk.count('"')) : chunk.rindex("\n")
          unended.clear if ending
          unended << chunk[(ending || -1).succ..] unless unended.bytesize > LINE_BYTES
        end
        [first, unended].map { |line| line.delete_prefix(BOM) }
      end

      # The last line end that is not inside a field, given how many quotes the file has up to the end of `chunk`.
      def end_of_row(chunk, quotes)
        rest = chunk.bytesize
        while rest.positive? && (ending = chunk.rindex("\n", rest - 1))
          quotes -= chunk[ending...rest].count('"')
          return ending if quotes.even?

          rest = ending
        end
      end

      def check_lines(first, unended)
        case @format
        when :csv then check_csv(first)
        when :jsonl then check_columns(json_keys(first) || refuse('it does not hold JSON Lines'))
        else refuse('it does not hold positions') unless first.match?(BOARD)
        end
        refuse('its last line is cut off') unless unended.empty? || whole?(unended)
      end

      def check_csv(first)
        names = first.delete('"').split(',')
        return check_columns(names) if @header || names.first == @columns.first

        refuse("its rows do not have #{@columns.size} columns") unless whole?(first)
      end

      def check_columns(names)
        return if names == @columns

        old, new = [names, @columns].map { |columns| Text.utf8(columns.join(','))[0, 300].inspect }
        refuse("its columns are #{old}, and the new ones #{new}")
      end

      def whole?(line)
        case @format
        when :csv then line.count('"').even? && line.gsub(/"[^"]*"/, '').count(',') == @columns.size - 1
        when :jsonl then json_keys(line) == @columns
        else line.match?(BOARD) && line.split.size >= (@format == :fen ? 6 : 4)
        end
      end

      def json_keys(line)
        require 'json'
        row = JSON.parse(Text.utf8(line))
        row.keys if row.is_a?(Hash)
      rescue JSON::ParserError
        nil
      end

      def refuse(reason) = raise(InvalidArgumentError, "cannot add to #{Text.utf8(@path)}: #{reason}.", cause: nil)
    end
  end
end
