# frozen_string_literal: true

module PGN
  class Destination
    # What a file's extension promises. One that is not listed here, such as `.txt`, promises nothing.
    module Names
      # What each format is called, and the extensions that are true of it, the usual one first.
      FORMATS = {
        pgn: ['PGN', %w[pgn]],
        rejects: ['the rejected games', %w[pgn]],
        database: ['a database', %w[pgndb db]],
        csv: ['CSV', %w[csv]],
        json: ['JSON', %w[json]],
        jsonl: ['JSON Lines', %w[jsonl ndjson]],
        json_line: ['JSON', %w[json jsonl ndjson]],
        parquet: ['Parquet', %w[parquet]],
        fen: ['FEN', %w[fen epd]],
        epd: ['EPD', %w[epd fen]],
        training: ['training data', %w[bin]],
        svg: ['SVG', %w[svg xml]],
        png: ['PNG', %w[png]],
        gif: ['GIF', %w[gif]],
        html: ['a web page', %w[html htm]],
        book: ['a Polyglot book', %w[bin]],
        merged_book: ['a Polyglot book', %w[bin]],
        text: ['a report in plain text', %w[txt]],
        number: ['a number', %w[txt csv tsv json jsonl ndjson]]
      }.then { |formats| Ractor.make_shareable(formats) }
      # What a file can be packed as, and then all that say that it is packed.
      PACKINGS = Ractor.make_shareable(Native::Output.packings)
      PACKED = %w[gz gzip tgz zst zstd tzst bz2 bzip2 tbz tbz2 xz txz lz lz4 lzma br z zip tar 7z rar svgz].freeze
      OTHERS = %w[apng jpg jpeg webp avif bmp tif tiff ico pdf ps eps mp4 webm
                  arrow feather avro orc npy npz xls xlsx ods doc docx odt rtf epub yaml yml
                  sqlite sqlite3 duckdb cbh cbv si4 si5 ctg abk rtbw rtbz].freeze
      PROMISING = (FORMATS.values.flat_map(&:last) + PACKED + OTHERS - %w[txt]).freeze

      class << self
        def noun(format) = FORMATS.fetch(format).first

        # The extension that says what a file holds, which is `csv` for `games.csv.gz`.
        def extension(path) = last_extension(unpacked(path))

        # @return [String, nil] one of {PACKINGS}
        def packing(path) = names(path).filter_map { |name| own_packing(name) }.first

        # What the file in a zip archive is called. Our reader knows games in an archive by their extension.
        def member(path, format)
          name = Text.utf8(File.basename(unpacked(path))).tr('\\', '_')
          extensions = FORMATS.fetch(format).last
          extensions.include?(last_extension(name)) ? name : "#{name}.#{extensions.first}"
        end

        # A link and the file that it leads to must both be true to their names.
        def check(path, format)
          noun, extensions = FORMATS.fetch(format)
          packing = packing(path)
          names(path).each do |name|
            refuse(name, noun, extension(name), extensions) if (PROMISING - extensions).include?(extension(name))
            next if own_packing(name) == packing || !PROMISING.include?(last_extension(name))

            raise InvalidArgumentError, "#{Text.utf8(path)} is a link to #{Text.utf8(names(path).last)}, " \
                                        'and the two names do not agree on how it is packed.'
          end
        end

        private

        def names(path) = [path, *(File.realdirpath(path) if File.symlink?(path))]

        def last_extension(path) = File.extname(File.path(path).b).downcase.delete_prefix('.')

        def own_packing(path) = PACKINGS.find { |packing| packing == last_extension(path) }

        def unpacked(path) = own_packing(path) ? File.path(path).b.rpartition('.').first : path

        def refuse(name, noun, extension, extensions)
          packings = ", with one of .#{PACKINGS.join(', .')} after it to pack it" if PACKED.include?(extension)
          raise InvalidArgumentError, "#{Text.utf8(name)} would hold #{noun}, which is not what .#{extension} " \
                                      "means. Give it a name that ends in .#{extensions.first}#{packings}."
        end
      end
    end
  end
end
