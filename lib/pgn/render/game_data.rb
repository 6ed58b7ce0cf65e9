# frozen_string_literal: true

module PGN
  module Render
    # All that the viewer shows of a game, worked out here because the page knows no chess.
    class GameData
      def initialize(game)
        @game = game
        @steps = []
      end

      # What the list of games needs.
      def heading
        tags = Caption.known_tags(@game)
        result = @game.result ? Text.utf8(@game.result.to_s) : tags.fetch('Result', '*')
        { title: Caption.title(@game), result:, tags: tags.to_a }
      end

      # A step for the start and for each move, in the order that PGN writes them.
      # Each is `[parent's index, FEN, notation, tinted squares, clock, all that is rarer]`, less any trailing nils.
      def steps
        return @steps unless @steps.empty?

        root = @game.root
        @steps << [nil, root.position.fen, nil, nil, starting_clock, details(root)]
        pending = [[root, 0, 0]]
        advance(pending, *pending.pop) until pending.empty?
        @steps
      end

      private

      # An entry with an index continues from that step; one with a parent starts a variation.
      def advance(pending, node, index, depth, parent = nil)
        index ||= add(node, parent, depth)
        main, *variations = node.children
        return unless main

        pending << [main, add(main, index, depth), depth]
        variations.reverse_each { |variation| pending << [variation, nil, depth + 1, index] }
      end

      def add(node, parent, depth)
        more = details(node, depth: depth.nonzero?, before: Caption.starting_text(node),
                             glyphs: Caption.glyphs(node.nags))
        step = [parent, node.position.fen, Caption.notation(node), LastMove.of(node).join, node.clock, more]
        step.pop while step.last.nil?
        (@steps << step).size - 1
      end

      def details(node, **given)
        notes = Caption.notes(node)
        score = notes.eval
        all = { **given, text: notes.text, check: Squares.checked_king(node.position),
                         eval: score && [score.to_s, score.win_chance.round(3)],
                         arrows: Marks.arrows(notes.arrows, false),
                         highlights: Marks.highlights(notes.highlights, false) }
        all.reject! { |_, value| value.nil? || value == '' || value == [] }
        all unless all.empty?
      end

      # "300+3" and "40/7200:3600" begin with 300 and 7,200 seconds.
      def starting_clock = Caption.known_tags(@game)['TimeControl']&.slice(%r{\A(?:\d+/)?(\d{1,9})(?:[+:]|\z)}, 1)&.to_i
    end
  end
end
