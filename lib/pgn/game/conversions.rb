# frozen_string_literal: true

module PGN
  class Game
    # A game as text, as JSON and in a pattern.
    module Conversions
      PATTERN_KEYS = { tags: :tags, result: :result, comment: :comment, moves: :moves, status: :status, over: :over?,
                       winner: :winner, position: :current_position, current_position: :current_position,
                       time_control: :time_control }.freeze
      PATTERN_TAGS = { event: 'Event', site: 'Site', date: 'Date', round: 'Round', white: 'White',
                       black: 'Black' }.freeze
      private_constant :PATTERN_KEYS, :PATTERN_TAGS

      # @return [String] the game's PGN
      def to_s = to_pgn

      # @param options [Hash, nil] `only:` or `except:` some of the keys, as ActiveSupport passes them
      # @return [Hash{String => Object}] {#to_h}, with strings for keys
      def as_json(options = nil)
        form = to_h.transform_keys(&:name)
        [form['moves'], *form['variations']].each { |line| line.each { |move| move.transform_keys!(&:name) } }
        only, except = options&.values_at(:only, :except)
        only ? form.slice(*Array(only).map(&:to_s)) : form.except(*Array(except).map(&:to_s))
      end

      # For `case game in { white: /Tal/, result: '1-0' }`. What needs a legal game does not match in any other.
      # @return [Hash{Symbol => Object}]
      def deconstruct_keys(keys)
        found = (keys ? PATTERN_TAGS.slice(*keys) : PATTERN_TAGS).transform_values { Game.setup_tag(tags, _1) }
        found.merge(Pattern.answers(self, PATTERN_KEYS, keys))
      end
    end
    private_constant :Conversions
  end
end
