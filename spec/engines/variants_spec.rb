# frozen_string_literal: true

require 'timeout'

RSpec.describe 'Variants with real engines', :engines do
  include CommandLine
  include ScriptedEngines

  around { |example| Timeout.timeout(120) { example.run } }

  # Debian's Fairy-Stockfish, 11.1, has no Atomic. A scripted engine plays that in spec/pgn/engine/variants_spec.rb.
  %i[crazyhouse antichess king_of_the_hill three_check horde racing_kings].each do |variant|
    it "plays a whole game of #{variant} between UCI and XBoard, which check accepts" do
      path = File.join(folder, 'games.pgn')
      run = pgn2('match', '--variant', variant.name, '--engine', 'fairy-stockfish', '--engine', 'fairy-stockfish',
                 '--protocol', 'xboard', '--games', '1', '--depth', '4', '-o', path)
      expect(run.status).to eq(0), run.stderr
      game = PGN.read(path).first
      expect(game).to have_attributes(variant:, tags: include('Termination' => 'normal'))
      expect([game.status, *game.claimable_draws]).not_to eq([:ongoing])
      expect(pgn2('check', '--strict', path).status).to eq(0)
    end
  end

  %i[uci xboard].each do |protocol|
    it "goes from one variant to another and back to standard chess over #{protocol}", :aggregate_failures do
      PGN::Engine.open('fairy-stockfish', protocol:) do |engine|
        [[:three_check, '4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1', 'a1a8', 1],
         [:crazyhouse, '6rk/6pp/8/8/8/8/8/K7[N] w - - 0 1', 'N@f7', 1],
         [:antichess, '8/8/8/8/8/8/1p6/R7 w - - 0 1', 'a1c1', 1],
         [:standard, '5r1k/6pp/7N/3Q4/8/8/6PP/6K1 w - - 0 1', 'd5g8', 2]].each do |variant, fen, move, mate|
          analysis = engine.analyse(PGN::Position.from_fen(fen, variant:), depth: 8)
          expect([variant, analysis.best_move, analysis.score.mate]).to eq([variant, move, mate])
        end
      end
    end
  end

  it 'castles as usual after a game of Chess960 over XBoard' do
    castled = PGN::Game.new(%w[e4 e5 Nf3 Nc6 Bc4 Bc5 O-O])
    PGN::Engine.open('fairy-stockfish', protocol: :xboard) do |engine|
      engine.play(PGN::Position.chess960(3), depth: 2)
      expect(castled.current_position.legal_moves).to include(engine.play(castled, depth: 2))
    end
  end

  it 'plays Antichess as giveaway with Sjeng, which cannot be given pockets' do
    PGN::Engine.open('sjeng', protocol: :xboard, chdir: folder, env: { HOME: folder }) do |engine|
      expect(engine.play(PGN::Game.new(%w[e3 b5], { 'Variant' => 'Antichess' }), depth: 2)).to eq('f1b5')
      expect { engine.play(PGN::Position.from_fen('k7/8/8/8/8/8/8/K7[Q] w - - 0 1', variant: :crazyhouse), depth: 2) }
        .to raise_error(PGN::Engine::VariantError, /cannot play Crazyhouse from a set-up position/)
    end
  end
end
