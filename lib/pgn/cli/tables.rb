# frozen_string_literal: true

module PGN
  module CLI
    # How reports are printed.
    module Tables
      WIDTH = 100
      ELLIPSIS = '...'
      NARROWEST = 8

      private

      def json_option(parser) = parser.on('--json', 'Print JSON') { @json = true }

      def to_option(parser, formats, help)
        parser.on('--to FORMAT', formats, *help) { |format| @to = format }
        json_option(parser)
      end

      # By `--to` or `--json`, or else by the name of the file.
      def chosen_format(formats, default)
        raise UsageError, "--json and --to #{@to} cannot both be given" if @json && ![nil, :json].include?(@to)

        extension = output_path && Destination::Names.extension(output_path)
        @to || (:json if json?) || formats.find { Destination::Names::FORMATS[_1].last.include?(extension) } || default
      end

      def json(value)
        require 'json'
        JSON.pretty_generate(value)
      end

      # Lines of columns. Those that hold words are aligned left, and the rest right.
      # @param fit [Boolean] whether to shorten the longest words until the lines fit a terminal
      def table(rows, words: [0], fit: false)
        rows = rows.map { |row| row.map { |cell| printable(cell.to_s) } }
        widths = rows.transpose.map { |column| column.map(&:size).max }
        narrow(widths, words) if fit
        rows.map do |row|
          cells = row.zip(widths).each_with_index.map do |(cell, width), at|
            words.include?(at) ? shorten(cell, width).ljust(width) : cell.rjust(width)
          end
          cells.join('  ').rstrip
        end
      end

      def narrow(widths, words)
        words.each { |at| widths[at] = [widths[at], WIDTH].min }
        while widths.sum + (2 * (widths.size - 1)) > WIDTH
          widest = words.max_by { |at| widths[at] }
          break if widths[widest] <= NARROWEST

          widths[widest] -= 1
        end
      end

      def shorten(text, width = WIDTH) = text.size > width ? text[0, width - ELLIPSIS.size] + ELLIPSIS : text

      # A name must not be able to steer the terminal.
      def printable(text) = text.gsub(/[[:cntrl:]]/, '?')

      # @param sections [Array<Array<String>>] lines, with a blank one between those of different sections
      def paragraphs(sections) = sections.reject(&:empty?).map { |lines| lines.join("\n") }.join("\n\n")

      def percent(share) = share ? format('%.1f%%', 100 * share) : '-'

      # Games go by their numbers in the input. With several files, that takes the file's name too.
      def game_labels(games)
        several = games.uniq { _1[:file] }.size > 1
        games.map { |game| [(File.basename(game[:file]) if several && game[:file]), game[:number]].compact.join(':') }
      end
    end
    private_constant :Tables
  end
end
