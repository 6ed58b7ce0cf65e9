# frozen_string_literal: true

require 'yaml'

RSpec.describe PGN::Game, 'with a diagram and no moves' do
  { '8/8/8/3N4/8/8/8/8 b KQkq - 0 7' => /no king/, 'kk6/8/8/8/8/8/8/r6K w - - 0 1' => /king/,
    'k6P/8/8/8/8/8/8/7K w - - 0 1' => /pawn/, 'k6R/8/8/8/8/8/8/7K w - - 0 1' => /check/ }.each do |fen, reason|
    context "of #{fen}" do
      let(:tags) { { 'Event' => 'Course', 'SetUp' => '1', 'FEN' => fen } }
      let(:comment) { 'Look. [%csl Rd5] [%eval #2]' }
      let(:game) { described_class.new([], tags, '*', nil, comment) }

      it 'is written whole' do
        expect(game.to_pgn).to eq(%([Event "Course"]\n[SetUp "1"]\n[FEN "#{fen}"]\n\n{ #{comment} } *\n))
        expect(game.to_pgn(format: :export)).to end_with(%([FEN "#{fen}"]\n[SetUp "1"]\n\n{ #{comment} } *\n))
      end

      it 'is stored, copied and split whole' do
        copies = [described_class.from_h(game.to_h), Marshal.load(Marshal.dump(game)), YAML.unsafe_load(game.to_yaml),
                  game.dup.freeze, *game.lines]
        expect(copies.size).to eq(5)
        expect(copies).to all(have_attributes(tags:, comment:, result: '*', moves: [], uci_moves: []))
      end

      it 'has a root with its commands, and is drawn' do
        expect(game.root).to have_attributes(children: [], highlights: [have_attributes(square: 'd5')],
                                             eval: have_attributes(mate: 2))
        expect(game.root.to_svg.scan('data-piece=').size).to eq(fen.split.first.count('a-zA-Z'))
        expect(game.to_html).to include(fen.split.first)
        expect(StringIO.new.tap { game.play(input: StringIO.new('d'), output: _1) }.string).to include('Look.')
      end

      it 'says why it has no legal position' do
        calls = %i[starting_position current_position positions fen_list status transpositions].map(&:to_proc)
        calls += [-> { _1.push('e4') }, -> { _1.root.position }, -> { _1.root.play('e4') }, -> { PGN.merge([_1]) }]
        calls.each { |call| expect { call.call(game) }.to raise_error(PGN::InvalidPositionError, reason) }
        expect(game.moves).to be_empty
      end

      it 'is no diagram once it has a move' do
        game.moves = %w[e4]
        [:uci_moves.to_proc, :to_html.to_proc, -> { _1.to_pgn(format: :export) }].each do |call|
          expect { call.call(game) }.to raise_error(PGN::InvalidPositionError, reason)
        end
      end
    end
  end

  it 'gets the fields that its FEN lacks, in export format' do
    expect(described_class.new([], { 'fen' => '8/8/8/8/8/8/8/8' }).to_pgn(format: :export))
      .to include(%([FEN "8/8/8/8/8/8/8/8 w - - 0 1"]\n[SetUp "1"]\n\n*))
  end

  context 'when it opens a study' do
    include CommandLine

    let(:study) { %([FEN "8/8/8/3N4/8/8/8/8 w - - 0 1"]\n\n{Welcome.} *\n\n[Event "One"]\n\n1. e4 *\n) }

    %w[format split view].each do |command|
      it "passes through pgn2 #{command}" do
        expect(pgn2(command, stdin: study))
          .to have_attributes(status: 0, stderr: '', stdout: include('8/8/8/3N4/8/8/8/8', 'Welcome.', 'e4'))
      end
    end

    it 'has its line in an export of positions' do
      expect(pgn2(*%w[export --to fen], stdin: study).stdout.lines(chomp: true))
        .to match(['8/8/8/3N4/8/8/8/8 w - - 0 1', PGN::FEN::INITIAL, %r{/4P3/}])
      expect(pgn2(*%w[export --to epd], stdin: study).stdout).to start_with("8/8/8/3N4/8/8/8/8 w - -\nrnbq")
    end

    it 'is reported by pgn2 merge, which goes on' do
      expect(pgn2('merge', stdin: study))
        .to have_attributes(status: 1, stderr: /1: game 1: a diagram cannot be merged/, stdout: include('1. e4 *'))
    end
  end

  it 'needs a FEN that can be read' do
    expect { described_class.new([], { 'FEN' => '8/8' }).to_pgn(format: :export) }
      .to raise_error(PGN::InvalidPositionError)
  end
end
