# frozen_string_literal: true

module PGN
  # The positions along one array of moves, as far as they have been replayed. A game and its nodes share the
  # cache of the main line, and each variation has its own.
  #
  # The gem's own edits cut the cache. Where a caller may have made an edit, {#after} is told to `compare`.
  #
  # @api private
  class PositionCache
    # One position. The native value is the truth, since a caller may edit the {Position} that it was given.
    class Entry
      attr_reader :native

      def initialize(native)
        @native = native
        @position = nil
      end

      # The same object, until someone changes it.
      def position = @position && unchanged? ? @position : @position = Position.from_native(@native)

      private

      def unchanged?
        @position.native.equal?(@native) || @position.fen == @native.fen
      rescue Error
        false
      end
    end

    # @return [Array<Entry>] the start, then one after each move
    attr_reader :entries

    def initialize
      clear
    end

    def clear
      @entries = []
      @notations = []
      self
    end

    # @return [Entry, nil]
    def start = @entries.first

    # Begins again, unless the line already starts at `entry`.
    def from(entry)
      clear.entries << entry unless entry.equal?(@entries[0])
      self
    end

    # The same for a game's starting position, which is read afresh from its tags.
    def from_native(native) = start&.native&.identical?(native) ? self : from(Entry.new(native))

    # @param compare [Boolean] whether to check that the moves are still spelled as when they were played
    # @return [Entry] after the first `count` of `moves`
    def after(moves, count, compare:)
      if compare && count.positive?
        same = Native::Line.common_length(moves, @notations, count)
        truncate(same) if same < count
      end
      played = @entries.size - 1
      if played < count
        rest = moves[played...count]
        replay(rest)
        record(rest)
      end
      @entries[count]
    end

    # @param source [Native::Game] a game that was read, and whose moves have not been built
    # @return [Entry] at its end
    def after_source(source)
      replay(source) if @entries.size == 1
      @entries.last
    end

    # Keeps the positions of a source, now that it has given its `moves`.
    def adopt(moves)
      record(moves) if @entries.size > 1
    end

    # Forgets all but the first `count` moves.
    def truncate(count)
      cut(count) if @entries.size > count + 1
      self
    end

    # Follows the promotion of a variation at `index`, which changes no position.
    def swap_tail(index, variation)
      return variation.clear unless (fork = @entries[index])

      promoted = variation.from(fork).cut(0)
      variation.append(*cut(index))
      append(*promoted)
    end

    protected

    # @return [Array(Array, Array)] the entries and notations after the first `count` moves
    def cut(count) = [@entries.slice!((count + 1)..) || [], @notations.slice!(count..) || []]

    def append(entries, notations)
      @entries.concat(entries)
      @notations.concat(notations)
    end

    private

    def replay(line) = @entries.concat(Native::Line.positions(@entries.last.native, line).map! { Entry.new(_1) })

    def record(moves) = moves.each { |move| @notations << -move.to_s }
  end
  private_constant :PositionCache
end
