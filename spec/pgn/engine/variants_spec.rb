# frozen_string_literal: true

require 'timeout'

RSpec.describe PGN::Engine, 'with variants' do
  include CommandLine
  include ScriptedEngines
  include VariantEngine

  def start(variant) = PGN::Position.start(variant:)

  def position(fen, variant) = PGN::Position.from_fen(fen, variant:)

  def file(name, text) = File.join(folder, name).tap { File.write(_1, text) }

  describe 'over UCI' do
    let(:uci) do
      ['id name Script', 'option name UCI_Chess960 type check default false',
       'option name UCI_Variant type combo default chess var chess var giveaway var 3check var crazyhouse ' \
       'var kingofthehill var suicide', 'uciok']
    end

    it "switches by the engine's own names, and back" do
      with_uci(uci:) do |engine|
        expect(engine.variants).to eq(%i[standard crazyhouse antichess king_of_the_hill three_check])
        %i[standard king_of_the_hill king_of_the_hill antichess standard].each { engine.play(start(_1), depth: 1) }
      end
      board = 'position fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w'
      expect(heard.grep(/\A(?:setoption|position|ucinewgame)/)).to eq(
        ['position startpos', 'setoption name UCI_Variant value kingofthehill', 'ucinewgame', "#{board} KQkq - 0 1",
         "#{board} KQkq - 0 1", 'setoption name UCI_Variant value giveaway', 'ucinewgame', "#{board} - - 0 1",
         'setoption name UCI_Variant value chess', 'ucinewgame', 'position startpos']
      )
    end

    it "keeps the user's own setting for standard positions" do
      with_uci(uci:) do |engine|
        engine.configure('UCI_Variant' => 'suicide')
        %i[standard three_check standard].each { engine.play(start(_1), depth: 1) }
      end
      expect(heard.grep(/UCI_Variant/).map { _1.split.last }).to eq(%w[suicide 3check suicide])
    end

    it 'sets Chess960 beside the variant' do
      shuffled = PGN::Position.from_fen(PGN::Position.chess960(0).fen, chess960: true, variant: :three_check)
      with_uci(uci:) { _1.play(shuffled, depth: 1) }
      expect(heard).to include('setoption name UCI_Variant value 3check', 'setoption name UCI_Chess960 value true')
    end

    it 'reads drops' do
      go = ['info depth 1 score cp 5 pv N@f3 P@e5 f3e5', 'bestmove N@f3 ponder P@e5']
      analysis = with_uci(uci:, go:) { _1.analyse(position('k7/8/8/8/8/8/8/K7[Np] w - - 0 1', :crazyhouse), depth: 1) }
      expect(analysis).to have_attributes(best_move: 'N@f3', ponder_move: 'P@e5', pv: %w[N@f3 P@e5 f3e5])
    end

    it 'reads a promotion to king, and a line that loses by its own move' do
      go = ['info depth 1 score mate 0 pv a2b1k', 'bestmove a2b1k']
      analysis = with_uci(uci:, go:) { _1.analyse(position('8/8/8/8/8/8/p7/1R6 b - - 0 1', :antichess), depth: 1) }
      expect([analysis.best_move, analysis.score.mate]).to eq(['a2b1k', -1])
    end

    it 'takes no pondering in one variant for work on the same board in another' do
      go = ruby('puts(($moves ||= ["bestmove e2e4 ponder e7e5", "bestmove g1f3"]).shift) unless /ponder/ =~ line')
      with_uci(uci:, go:, stop: 'bestmove g1f3') do |engine|
        engine.play(start(:standard), depth: 1, ponder: true)
        engine.play(start(:king_of_the_hill).move('e4').move('e5'), depth: 1)
      end
      expect(heard & %w[ponderhit stop]).to eq(['stop'])
    end

    it 'refuses a variant that is not offered, and stays open' do
      with_uci(uci:) do |engine|
        expect { engine.analyse(start(:atomic), depth: 1) }
          .to raise_error(PGN::Engine::VariantError, 'Script cannot play Atomic')
        expect(engine.play(start(:standard), depth: 1)).to eq('e2e4')
      end
    end
  end

  describe 'over XBoard' do
    let(:protover) { 'feature myname="Script" ping=1 setboard=1 variants="normal,fischerandom,3check,atomic" done=1' }

    it 'names the variant of each new game, and standard chess after one' do
      checks = position('4k3/8/8/8/8/8/4P3/4K3 w - - 2+3 120 70', :three_check)
      with_xboard(protover:) do |engine|
        [start(:standard), start(:atomic), checks, start(:standard)].each { engine.play(_1, depth: 1) }
      end
      expect(heard.grep(/\A(?:new|variant|setboard)/)).to eq(
        ['new', 'new', 'variant atomic', 'new', 'variant 3check', 'setboard 4k3/8/8/8/8/8/4P3/4K3 w - - 2+3 99 70',
         'new', 'variant normal']
      )
    end

    it 'refuses what the protocol cannot say' do
      shuffled = PGN::Position.from_fen(PGN::Position.chess960(0).fen, chess960: true, variant: :atomic)
      expect { with_xboard(protover:) { _1.play(shuffled, depth: 1) } }
        .to raise_error(PGN::Engine::VariantError, /cannot play Atomic with the castling of Chess960 over XBoard/)
      expect { with_xboard(protover: protover.sub('setboard=1', '')) { _1.play(start(:atomic).move('e4'), depth: 1) } }
        .to raise_error(PGN::Engine::VariantError, 'Script cannot play Atomic from a set-up position')
    end
  end

  it 'scores a position that the rule has ended without a search, whoever has won' do
    ended = [position('4k3/8/8/4K3/8/8/8/8 b - - 0 1', :king_of_the_hill),
             position('8/8/8/8/8/8/8/k7 w - - 0 1', :antichess), position('K6k/8/8/8/8/8/8/8 w - - 0 1', :racing_kings)]
    scores = described_class.open { |engine| ended.map { engine.analyse(_1, depth: 1).score } }
    expect(scores.map { [_1.player, _1.to_s] }).to eq([[:black, '#-0'], [:white, '#0'], [:white, '0.00']])
  end

  describe 'pgn2 analyse' do
    it 'says that the built-in engine is for standard chess' do
      expect(pgn2('analyse', '--variant', 'horde').stderr)
        .to eq("pgn2: the built-in engine plays only standard chess, not Horde\n")
    end

    it 'says who has won by the rule' do
      expect(pgn2('analyse', '--variant', 'atomic', '--moves', 'Nf3 d5 Ne5 a6 Nxf7').stdout)
        .to eq("White won by blowing up the king\n")
    end
  end

  describe 'a match' do
    it 'plays whole games of Atomic, each opening twice, which check accepts' do
      match = PGN.match(atomic_engine, atomic_engine, variant: :atomic, games: 2, depth: 1, threads: 1)
      expect(match.games).to all(have_attributes(status: :variant_end, tags: include('Variant' => 'Atomic')))
      expect(match.games.map(&:result)).to eq(match.games.map { _1.winner == :white ? '1-0' : '0-1' })
      expect(match.games.map { _1.uci_moves.first(4) }.uniq.size).to eq(1)
      expect(pgn2('check', stdin: match.games.map(&:to_pgn).join("\n")).status).to eq(0)
    end

    it "reads a file's positions by the variant's rules" do
      epd = file('won.epd', "# Antichess\n8/8/8/8/8/8/8/k7 w - - id \"won\";\n")
      engine = script(uci: ['option name UCI_Variant type combo default chess var chess var antichess', 'uciok'])
      match = PGN.match(engine, engine, variant: 'Antichess', epd:, games: 1)
      expect([match.games.first.result, *match.reasons]).to eq(['1-0', 'White won by having no move left'])
    end

    it "refuses another variant's positions", :aggregate_failures do
      fens = %i[crazyhouse three_check].map { start(_1).fen }
      fens.product([nil, :atomic]).each do |fen, variant|
        expect { PGN.match(nil, variant:, epd: file('other.epd', fen)) }.to raise_error(PGN::ParseError, /other.epd:1/)
      end
    end

    it 'refuses a book, and an engine without the variant' do
      expect { PGN.match(nil, variant: :horde, book: 'any.bin') }.to raise_error(/book is for standard chess/)
      expect(pgn2('match', '--variant', 'horde'))
        .to have_attributes(status: 2, stdout: '', stderr: /only standard chess, not Horde/)
    end
  end

  describe 'a mixed export' do
    let(:evaluated) do
      '[White "Ann"] [Variant "Atomic"] 1. Nf3 {[%eval 2]} d5 {[%eval 2]} 2. Ne5 {[%eval 2]} a6 {[%eval #1]} ' \
        '3. Nxf7# 1-0'
    end
    let(:mixed) do
      file('mixed.pgn', "#{evaluated}\n\n#{"[Variant \"Horde\"] 1. a5 e6 *\n\n" * 2}[White \"Bob\"] 1. e4 e5 *\n")
    end
    let(:reason) { 'the built-in engine plays only standard chess, not Horde.' }

    it "reviews a variant's game by its own evaluations, without the standard start's" do
      game = PGN.parse(evaluated).first
      expect(game).to be_evaluated
      expect(game.review).to have_attributes(unjudged: 1, white: have_attributes(moves: 2, blunders: 0),
                                             black: have_attributes(blunders: 1))
    end

    it 'annotates what the engine can play, and keeps the rest' do
      run = pgn2('annotate', mixed, '--engine', atomic_engine.join(' '), '--depth', '1', '--threads', '1')
      expect(run).to have_attributes(status: 0, stderr: /^pgn2: 2 games not annotated: Atom cannot play Horde\.$/)
      expect(PGN.parse(run.stdout).map { [_1.variant, _1.tags.key?('Annotator')] })
        .to eq([[:atomic, true], [:horde, false], [:horde, false], [:standard, true]])
    end

    it 'says what review and puzzles leave out', :aggregate_failures do
      expect(pgn2('review', mixed, '--depth', '1'))
        .to have_attributes(status: 0, stdout: /Ann.*Bob/m, stderr: "pgn2: 2 games not reviewed: #{reason}\n")
      expect(pgn2('puzzles', mixed, '--depth', '1').stderr).to include("2 games not searched: #{reason}")
      expect(pgn2('puzzles', mixed, '--depth', '1', '--to', 'epd').stderr)
        .to include('1 game not searched: EPD is for standard chess, not Atomic.')
    end

    it 'warns of the same in Ruby' do
      expect { expect(PGN.review(mixed, depth: 1)[:games].map { _1[:number] }).to eq([1, 4]) }
        .to output("pgn2: 2 games left out: #{reason}\n").to_stderr
    end
  end
end
