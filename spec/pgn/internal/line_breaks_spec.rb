# frozen_string_literal: true

require 'yaml'

RSpec.describe "A comment's line breaks" do
  include Formatting

  let(:pgn) { "{A\nb} 1. e4 {\r\n One.  \r\n\r\n\tTwo.\n} {[%clk 0:01:00]} ({C\rd} 1. d4 {E\nf}) {G\nh} *" }
  let(:kept) { "{ A\nb } 1. e4 { One.\n\nTwo. [%clk 0:01:00] G\nh } ({ C\nd } 1. d4 { E\nf }) *\n" }
  let(:game) { PGN.parse(pgn).first }

  def movetext(text) = text.split("]\n\n", 2).last
  def with_breaks(game) = movetext(game.to_pgn(keep_line_breaks: true))
  def format_keeping(text, **options) = movetext(formatted(text, keep_line_breaks: true, **options)).chop

  it 'are not in the comment, nor in what is written by default' do
    expect([game.comment, game.moves.first.comment]).to eq(['A b', 'One. Two. [%clk 0:01:00] G h'])
    expect([game.to_pgn, formatted(pgn)].map { movetext(_1).strip.count("\n") }).to eq([0, 0])
  end

  it 'are written when asked for' do
    expect([with_breaks(game), format_keeping(pgn), format_keeping(pgn, width: 0)]).to all(eq(kept))
    expect(movetext(pgn2('format', '--keep-line-breaks', stdin: pgn).stdout)).to eq("#{kept}\n")
  end

  it 'outlast a copy, Marshal and YAML' do
    copies = [game.dup, Marshal.load(Marshal.dump(game)), YAML.unsafe_load(YAML.dump(game))]
    expect(copies.map { with_breaks(_1) }).to all(eq(kept))
  end

  it 'outlast a change of commands, but not of words' do
    game = PGN.parse("1. e4 {One.\n\nTwo.} e5 {Three.\n\nFour.} *").first
    game.root.next.eval = PGN::Score.new(cp: 30)
    game.moves.last.comment = 'Three. Five.'
    expect(with_breaks(game)).to eq("1. e4 { One.\n\nTwo. [%eval 0.30] } 1... e5 { Three. Five. } *\n")
  end

  it 'stay where a command beside them is dropped' do
    expect(format_keeping("1. e4 {One. [%clk 0:01:00]\n\n[%eval 1] Two.\n[%emt 1]} *", clocks: false, evals: false))
      .to eq("1. e4 { One.\n\nTwo. } *\n")
  end

  it 'never start a line with what other programs take for a tag or an escape' do
    text = %(1. e4 {a\n\n[Event "b"]\n% c} *)
    written = [format_keeping(text), with_breaks(PGN.parse(text).first)]
    expect(written).to all(eq(%(1. e4 { a\n\n [Event "b"]\n % c } *\n)))
  end

  it 'do not stop a long line from being wrapped' do
    expect(format_keeping("1. e4 {one two three\n\nfour} *", width: 16)).to eq("1. e4 { one two\nthree\n\nfour } *\n")
  end

  it 'give way in a comment with braces, which must be written on one line' do
    game = PGN::Game.new(%w[e4]).tap { _1.moves.first.comment = "a}\nb" }
    expect(with_breaks(game)).to eq("1. e4 ; a} b\n*\n")
  end

  it 'change no word of real games', :corpus, :untyped do
    %w[cutechess-fischerrandom stockfish-learning chessbase-empty-line].each do |name|
      text = File.binread(corpus("games/#{name}.pgn"))
      expect(formatted(formatted(text, keep_line_breaks: true))).to eq(formatted(text))
    end
  end
end
