# frozen_string_literal: true

module PGN
  class Destination
    # What a file's extension promises. One that is not listed here, such as `.txt`, promises nothing.
    module Names
      # What each format is called, and the extensions that are true of it, the usual one first.
      FORMATS = {
        pgn: ['PGN', %w[pgn]],
        rejects: ['the rejected games', %w[pgn]],
        csv: ['CSV', %w[csv]],
        json: ['JSON', %w[json]],
        jsonl: ['JSON Lines', %w[jsonl ndjson]],
        json_line: ['JSON', %w[json jsonl ndjson]],
        fen: ['FEN', %w[fen epd]],
        epd: ['EPD', %w[epd fen]],
        training: ['training data', %w[bin]],
        svg: ['SVG', %w[svg xml]],
        html: ['a web page', %w[html htm]],
        book: ['a Polyglot book', %w[bin]],
        merged_book: ['a Polyglot book', %w[bin]],
        text: ['a report in plain text', %w[txt]],
        number: ['a number', %w[txt csv tsv json jsonl ndjson]]
      }.then { |formats| Ractor.make_shareable(formats) }
      PACKED = %w[gz gzip tgz zst zstd tzst bz2 bzip2 tbz tbz2 xz txz lz lz4 lzma br z zip tar 7z rar svgz].freeze
      OTHERS = %w[png apng jpg jpeg gif webp avif bmp tif tiff ico pdf ps eps mp4 webm
                  parquet arrow feather avro orc npy npz xls xlsx ods doc docx odt rtf epub yaml yml
                  db sqlite sqlite3 duckdb pgndb cbh cbv si4 si5 ctg abk rtbw rtbz].freeze
      PROMISING = (FORMATS.values.flat_map(&:last) + PACKED + OTHERS - %w[txt]).freeze

      class << self
        def noun(format) = FORMATS.fetch(format).first

        def extension(path) = File.extname(File.path(path).b).downcase.delete_prefix('.')

        # A link and the file that it leads to must both be true to their names.
        def check(path, format)
          noun, extensions = FORMATS.fetch(format)
          names = [path, *(File.realdirpath(path) if File.symlink?(path))]
          name = names.find { |candidate| (PROMISING - extensions).include?(extension(candidate)) } or return

          advice = PACKED.include?(extension(name)) ? ', and pack it afterwards' : ''
          raise InvalidArgumentError, "#{Text.utf8(name)} would hold #{noun}, which is not what .#{extension(name)} " \
                                      "means. Give it a name that ends in .#{extensions.first}#{advice}."
        end
      end
    end
  end
end
