# frozen_string_literal: true

require 'json'
require 'tempfile'
require 'yaml'
require_relative 'samples'

module Release
  # Stores the {Samples} in each form, and says what is in them when they are opened again.
  module Stored
    # How each form is written as text, and how it is opened.
    # rubocop:disable Security/MarshalLoad -- the bytes are the repository's own.
    FORMS = {
      'Marshal' => [->(sample) { [Marshal.dump(sample)].pack('m0') }, ->(text) { Marshal.load(text.unpack1('m0')) }],
      'YAML' => [->(sample) { YAML.dump(sample) }, ->(text) { YAML.unsafe_load(text) }],
      'to_h' => [->(game) { YAML.dump(game.to_h) }, ->(text) { PGN::Game.from_h(YAML.unsafe_load(text)) }],
      'JSON' => [->(game) { JSON.generate(game.to_h) }, ->(text) { PGN::Game.from_h(JSON.parse(text)) }],
      'PGN' => [->(game) { game.to_pgn }, ->(text) { PGN.parse(text) }],
      'export PGN' => [->(game) { game.to_pgn(format: :export) }, ->(text) { PGN.parse(text) }],
      'EPD' => [->(epd) { epd.to_s }, ->(text) { PGN::EPD.read(StringIO.new(text)) }],
      'Polyglot' => [->(game) { write_book(game) }, ->(text) { read_book(text) }]
    }.freeze
    # rubocop:enable Security/MarshalLoad

    class << self
      # @return [Hash{String => Hash}] each stored text, with what the loaded gem finds in it
      def record
        Samples.all.each_with_object({}) do |(name, (sample, forms)), stored|
          forms.each do |form|
            text = FORMS.fetch(form).first.call(sample)
            stored["#{name} as #{form}"] = { form:, text:, holds: contents(form, text) }
          end
        end
      end

      # @return [Array<String>] a line for each stored text that no longer opens whole
      def losses(stored)
        stored.filter_map do |name, entry|
          lost, found = entry['holds'].zip(contents(entry['form'], entry['text'])).find { |old, new| old != new }
          "#{name}: held #{lost.inspect}, and now #{found.inspect}" if lost
        rescue StandardError => e
          "#{name}: no longer opens: #{e.message} (#{e.class})"
        end
      end

      private

      def contents(form, text) = [*describe(FORMS.fetch(form).last.call(text)).map { JSON.generate(_1) }, 'the end']

      def describe(sample)
        case sample
        when Array then sample.flat_map { describe(_1) }
        when PGN::Game then [[sample.tags&.to_a, sample.result, sample.comment, sample.pgn, sample.location&.to_a],
                             *nodes(sample)]
        when PGN::MoveText then [[sample.notation, sample.annotation, sample.comment, sample.starting_comment],
                                 *describe(sample.variations)]
        else position(sample)
        end
      end

      def position(sample)
        case sample
        when PGN::Position then [[sample.fen, sample.chess960?, sample.board.squares,
                                  sample.valid? && sample.legal_moves.sort]]
        when PGN::EPD then [[sample.to_position.fen, sample.operations]]
        when PGN::FEN then [[sample.to_s, sample.to_position.chess960?]]
        when PGN::Board then [sample.squares]
        else [sample.to_s]
        end
      end

      def nodes(game)
        waiting = game.root.children
        rows = [game.starting_position.fen]
        while (node = waiting.shift)
          waiting.unshift(*node.children)
          rows << [node.notation, node.position.fen, node.annotation, node.starting_comment, node.comment, node.clock,
                   node.elapsed, node.eval&.to_s, node.arrows.map(&:to_s), node.highlights.map(&:to_s)]
        end
        rows
      end

      def write_book(game)
        book = StringIO.new(''.b)
        PGN::Polyglot.build(StringIO.new(game.to_pgn), book, min_games: 1)
        [book.string].pack('m0')
      end

      # The line that the book plays from the start.
      def read_book(text)
        Tempfile.create(%w[book .bin], binmode: true) do |file|
          file.write(text.unpack1('m0'))
          file.flush
          PGN::Polyglot::Book.open(file.path) { |book| book_line(book, PGN::Position.start) }
        end
      end

      def book_line(book, position)
        entry = book.entries(position).first
        entry ? ["#{entry.uci} #{entry.weight}", *book_line(book, position.move(entry.uci))] : []
      end
    end
  end
end
