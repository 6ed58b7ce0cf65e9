# frozen_string_literal: true

module PGN
  module CLI
    # How reports are printed.
    module Tables
      WIDTH = 100
      ELLIPSIS = '...'
      NARROWEST = 8
      # A terminal gives two columns to East Asian letters and to emoji, and none to an accent that follows its letter.
      WIDE = /\p{Han}|\p{Emoji_Presentation}|[\u1100-\u115F\u3000-\u33FF\uAC00-\uD7A3\uFF01-\uFF60]/
      UNSEEN = /[\p{Mn}\p{Me}\u200B-\u200F]/
      # No table has to cut a game's label of this width, which would lose its number.
      LABEL_WIDTH = 17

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
        widths = rows.transpose.map { |column| column.map { width_of(_1) }.max }
        narrow(widths, words) if fit
        rows.map do |row|
          cells = row.zip(widths).each_with_index.map do |(cell, width), at|
            words.include?(at) ? pad(shorten(cell, width), width) : cell.rjust(width)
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

      def width_of(text) = text.ascii_only? ? text.size : text.size + text.scan(WIDE).size - text.scan(UNSEEN).size

      def pad(text, width) = text + (' ' * (width - width_of(text)))

      def shorten(text, width = WIDTH)
        return text if width_of(text) <= width

        room = width - ELLIPSIS.size
        room.downto(0).lazy.map { text[0, _1] }.find { width_of(_1) <= room } + ELLIPSIS
      end

      # A name must not be able to steer the terminal.
      def printable(text) = text.gsub(/[[:cntrl:]]/, '?')

      # @param sections [Array<Array<String>>] lines, with a blank one between those of different sections
      def paragraphs(sections) = sections.reject(&:empty?).map { |lines| lines.join("\n") }.join("\n\n")

      def percent(share) = share ? format('%.1f%%', 100 * share) : '-'

      # Games go by their numbers in the input. With several files, that takes the file's name too.
      # @return [Array(Array<String>, Array<String>)] the labels, and the lines that explain them
      def game_labels(games)
        files = games.map { _1[:file].to_s }.uniq
        return [games.map { _1[:number].to_s }, []] if files.size < 2

        names = files.to_h { [_1, File.basename(_1)] }
        labels = labels_by(names, games)
        return [labels, []] if names.values.uniq.size == files.size && labels.all? { width_of(_1) <= LABEL_WIDTH }

        names = files.each.with_index(1).to_h { |file, number| [file, "F#{number}"] }
        [labels_by(names, games), names.map { |file, name| file_note(name, file) }]
      end

      def labels_by(names, games) = games.map { "#{names[_1[:file].to_s]}:#{_1[:number]}" }

      # The end of a path says the most.
      def file_note(name, file) = "#{name} is #{shorten(printable(file).reverse, WIDTH - name.size - 4).reverse}"
    end
    private_constant :Tables
  end
end
