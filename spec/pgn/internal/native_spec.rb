# frozen_string_literal: true

require 'fileutils'
require 'open3'

RSpec.describe 'The native extension' do
  it 'does not hang when threads switch in their first calls' do
    script = <<~RUBY
      TracePoint.new(:c_call) { |call| sleep 0.01 if call.method_id == :const_get }.enable
      work = -> { [PGN::Position.start.move('e4').player, PGN.sort(ARGV[0], File::NULL), PGN.read(ARGV[0]).size] }
      p Array.new(2) { Thread.new(&work) }.map(&:value).uniq
    RUBY
    ruby = [RbConfig.ruby, '-I', File.expand_path('../../../lib', __dir__), '-rpgn']
    output, = Open3.capture2e('timeout', '-s', 'KILL', '60', *ruby, '-e', script, Games::SAMPLES)
    expect(output).to eq("[[:black, 5, 5]]\n")
  end

  context 'with a collection at every allocation, and objects that move', :gc_stress do
    let(:text) { %([White "Légal"]\n[Round "1"]\n\n{ start } 1. e4 $1 { best } (1. d4 d5) e5 2. Nf3 1-0\n\n) * 2 }

    it 'builds tags and moves from games that were read before the heap moved' do
      games = PGN.parse(text)
      compact_heap
      expect(games.map(&:tags)).to eq([{ 'White' => 'Légal', 'Round' => '1' }] * 2)
      compact_heap
      expect(games.last.moves.map { |move| [move.notation, move.annotation, move.comment, move.variations] })
        .to eq([['e4', ['$1'], 'best', [%w[d4 d5]]], ['e5', nil, nil, []], ['Nf3', nil, nil, []]])
    end

    it 'keeps reading a stream that moves between games' do
      lines = PGN.foreach(StringIO.new(text)).map do |game|
        compact_heap
        game.uci_moves
      end
      expect(lines).to eq([%w[e2e4 e7e5 g1f3]] * 2)
    end

    it 'keeps positions and FENs whole' do
      game = PGN.parse(text).first
      positions = game.positions
      fens = game.fen_list
      compact_heap
      expect([positions.last.fen,
              fens.last]).to all eq('rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2')
    end

    it 'raises its errors' do
      expect { PGN.parse('1. e5 *', validate: true) }.to raise_error(PGN::ParseError, /e5/)
      compact_heap
      expect { PGN::Position.start.move('Ke2') }.to raise_error(PGN::IllegalMoveError, /Ke2/)
    end
  end

  it 'says what to do when it was built only for another Ruby' do
    Dir.mktmpdir do |folder|
      FileUtils.mkdir_p("#{folder}/pgn/native/2.7")
      FileUtils.mkdir_p("#{folder}/pgn/internal")
      FileUtils.cp(File.join(CommandLine::ROOT, 'lib/pgn/internal/native.rb'), "#{folder}/pgn/internal")
      FileUtils.cp($LOADED_FEATURES.grep(/pgn2_native/), "#{folder}/pgn/native/2.7")
      output, = Open3.capture2e({ 'RUBYOPT' => nil, 'RUBYLIB' => nil },
                                RbConfig.ruby, '--disable-gems', '-I', folder, '-e', 'require "pgn/internal/native"')
      expect(output).to include("missing or unusable on Ruby #{RUBY_VERSION}", 'bin/setup')
    end
  end
end
