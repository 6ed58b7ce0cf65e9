# frozen_string_literal: true

require 'digest/sha2'

module PGN
  class Match
    # Plays the games of a match, several at once. Each opening is played twice, with the colours swapped.
    class Runner
      # Takes the arguments of {PGN.match}.
      def initialize(engines, games: nil, sprt: nil, threads: nil, book: nil, book_plies: 8, epd: nil, seed: nil,
                     on_warning: nil, variant: nil, **rules)
        raise InvalidArgumentError, 'give a book or an EPD file, not both' if book && epd

        @variant = Variant.native_name(variant)
        @players = engines.map { |engine| EnginePlayer.from(engine) }
        @sprt = sprt && SPRT.from(sprt)
        @games = games ? Arguments.at_least(1, games, 'games') : (DEFAULT_GAMES unless sprt)
        @threads = Reader.thread_count(threads)
        @book = book
        @book_plies = Arguments.whole_number(book_plies, 1..200, 'a whole number from 1 to 200, as book_plies must be')
        @epd = epd
        @on_warning = Reader.handler(:on_warning, on_warning || :skip)
        @seed = seed && Arguments.at_least(0, seed, 'seed')
        @rules = Rules.new(**rules)
      end

      # @return [Match]
      def run(&listener)
        @pairs_seen = {}
        catch(:verdict) { with_openings { |openings| play_all(openings, listener) } }
        @match
      end

      private

      def play_all(openings, listener)
        EnginePool.open(@threads, @players, ->(result) { deliver(*result, listener) }) do |pool|
          @match = Match.new(distinct_names, @sprt)
          (1..@games).each_slice(2).zip(openings) do |rounds, opening|
            rounds.each { |round| pool.add { |*players| [round, play(round, players, *opening)] } }
          end
        end
      end

      def with_openings
        random = Random.new(@seed || 0)
        return with_book { |book| yield Openings.book(book, @book_plies, random) } if @book
        return yield Openings.epd(@epd, @seed && random, @on_warning, @variant) if @epd

        yield @variant ? Openings.random(Position.start(variant: @variant), random) : Openings.common(random)
      end

      def with_book(&)
        raise InvalidArgumentError, "a book is for standard chess, not #{Variant.title(@variant)}" if @variant

        Polyglot::Book.open(@book, &)
      end

      def distinct_names
        @players.each.with_index(1) { |player, number| player.name += " ##{number}" } if @players.uniq(&:name).one?
        @players.map(&:name)
      end

      def play(round, players, start, moves)
        white, black = round.odd? ? players : players.reverse
        tags = { 'Event' => 'Engine match', 'Site' => '?', 'Date' => Time.now.strftime('%Y.%m.%d'),
                 'Round' => round.to_s, 'White' => white.name, 'Black' => black.name, 'Result' => '*',
                 'TimeControl' => @rules.time_control }
        Referee.new({ white:, black: }, @rules, start, tags.compact).play(moves)
      end

      def deliver(round, referee, listener)
        game = referee.game
        first = round.odd? ? :white : :black
        @match.add({ first => 1, nil => 0.5 }.fetch(game.winner, 0), referee.reason, referee.forfeit)
        test(round, game) if @sprt
        listener ? listener.call(game, @match) : @match.games << game
        # Games arrive in order, and those that ran ahead are dropped, so the number of threads cannot sway the test.
        throw :verdict if @match.sprt&.verdict
      end

      def test(round, game)
        moves = [game.starting_position.fen, *game.uci_moves].join(' ')
        return @first_of_pair = moves if round.odd?

        pair = Digest::SHA256.digest("#{@first_of_pair} #{moves}")
        @match.add_pair(repeated: @pairs_seen.key?(pair))
        @pairs_seen[pair] = true
      end
    end
  end
end
