# frozen_string_literal: true

RSpec.describe 'real games with damage among them', :corpus, :untyped do
  debris = ['{', '}', '(', ')', '[', ']', '"', ';', '%', '*', '\\', "\n", "\n\n", '1-0', '<', "\xFF", "\0"].map(&:b)
  # Each takes a game's text and a place in it.
  damages = {
    'cut off' => ->(text, at, _) { text[...at] },
    'cut off in their tags' => ->(text, at, _) { text[...(at % text.index("\n1."))] },
    'cut off at the end of a line' => ->(text, at, _) { text[...at] + "\n".b },
    'missing their start' => ->(text, at, _) { text[at..] },
    'missing a part' => ->(text, at, random) { text.dup.tap { _1[at, random.rand(1..60)] = '' } },
    'given a stray sign' => ->(text, at, random) { text.dup.insert(at, debris.sample(random:)) }
  }

  before(:context) do
    @games = %w[lichess twic].flat_map { PGN.foreach(Dir[corpus("games/#{_1}*.pgn")].first).first(60) }
  end

  def view(game) = [game.tags, game.moves.map { [_1.notation, _1.comment] }, game.result]

  def read(text)
    problems = []
    [PGN.parse(text, validate: true, on_error: problems.method(:push), on_warning: problems.method(:push)), problems]
  end

  damages.to_a.product(%W[\n\n \n]).each_with_index do |((name, damage), gap), seed|
    it "loses no intact game, and no move in silence, when some are #{name}, with #{gap.inspect} between games" do
      random = Random.new(seed)
      Integer(ENV.fetch('PGN2_ROUNDS', 150)).times do
        before, victim, after = @games.sample(3, random:)
        first, whole, last = [before, victim, after].map { _1.pgn.b.strip.gsub("\r\n", "\n").gsub("\n\n", gap) + gap }
        damaged = damage.call(whole, random.rand(whole.size), random)
        games, problems = read(first + damaged + last)
        intact = [games.first, games.last].map { view(_1) } == [view(before), view(after)]
        expect(intact).to be(true), damaged.inspect
        next if problems.any? || (games.size == 3 && games[1].moves.size == victim.moves.size)

        # What is left can only pass for a whole game if it has no sign of the moves that are gone.
        left = damaged.gsub(/\{[^{}]*\}|\[.*\]/, '').scan(/[a-h][1-8]|O-O(?:-O)?/).size
        expect(games[1...-1].sum { _1.moves.size }).to be >= left, damaged.inspect
      end
    end
  end
end
