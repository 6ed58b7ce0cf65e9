# frozen_string_literal: true

require_relative 'internal/serializer/words'
require_relative 'internal/serializer/movetext'
require_relative 'internal/serializer/export'
require_relative 'internal/serializer/export_tags'

module PGN
  # Writes a game as PGN that reads back as the same game, whatever text it holds.
  class Serializer
    FORMATS = %i[plain export].freeze
    private_constant :FORMATS

    # Takes the options of {Game#to_pgn}.
    def initialize(game, format: :plain, comments: true, variations: true, annotations: true, keep_line_breaks: false)
      raise WrongTypeError, "expected a PGN::Game, not #{game.class}" unless game.is_a?(Game)
      unless format.nil? || FORMATS.include?(format)
        raise InvalidArgumentError, "format must be :plain or :export, not #{format.inspect}"
      end

      @game = game
      @export = format == :export
      @parts = { comments:, variations:, annotations:, line_breaks: (LineBreaks.new(game) if keep_line_breaks) }
    end

    # @raise [ArgumentError] for a tag name, move, annotation or result that PGN cannot hold
    def to_s
      return export if @export

      tags = Words.tags(@game.tags)
      result = Words.result(@game.result)
      tags = { 'Result' => result } if tags.empty?
      Movetext.new(tag_section(tags), **@parts).write(@game, first_ply(tags)) << result << "\n"
    end

    # @api private
    # The reference for the core's export writer, which {PGN.format} uses unless `PGN2_PLAIN` is set.
    # @param width [Integer] of a line, or 0 for no limit
    # @param style [#names, nil] spells a line's moves from its position, in place of SAN
    def export(width: Export::WIDTH, style: nil)
      tags = ExportTags.new(Words.tags(@game.tags), @game).to_h
      movetext = Export::Respelled.new(+'', style, **@parts).write(@game, first_ply(tags)) << tags['Result']
      Export.wrap(movetext, tag_section(tags), width)
    end

    private

    def tag_section(tags)
      text = +''
      tags.each { |name, value| text << Words.tag(name, value) }
      text << "\n"
    end

    # Half-moves before the first one, counted from the FEN tag, which plain writing does not check.
    def first_ply(tags)
      fen = Game.setup_tag(tags, 'FEN')
      return 0 unless fen

      _board, active, *, fullmove = fen.split.grep_v(/\d\+/).values_at(0..5)
      (([fullmove.to_i, 1].max - 1) * 2) + ('b'.casecmp?(active.to_s) ? 1 : 0)
    end
  end
end
