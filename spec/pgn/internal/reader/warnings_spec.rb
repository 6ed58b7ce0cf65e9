# frozen_string_literal: true

require 'zlib'

RSpec.describe 'warnings' do
  game = %([Event "a"]\n[Site "b"]\n[Result "1-0"]\n\n1. e4 e5 1-0\n\n)
  {
    'a guessed language' => ["\n1. e4 e5 2. Sf3 *", /\A2:13: game 1: warning: .*German/],
    'Windows-1251' => [%([White "Таль"] *).encode('Windows-1251').b, /\A1:9: .*Windows-1251/],
    'a stray byte' => [%([White "Dvořák"] 1. e4 {f\xFCr} *), /partly UTF-8/],
    'text that fits no encoding' => [%([White "a\x81b"] *), /not UTF-8/],
    'skipped moves' => ["#{game}He missed 2. Qh5 there.\n#{game}", /\A7:1: game 1: .*looks like moves.*Qh5/],
    'moves in a comment between games' => ["{1. d4 d5}\n#{game}", /looks like moves/],
    'a skipped tag' => [%(#{game}x [White "c"] y\n\n#{game}), /holds a tag/],
    'a split at a tag' => [%([Event "z"]\n#{game}), /\A2:1: game 1: .*Event tag comes again/],
    'a split at move 1' => ["1. e4\n\n1. d4 *", /\A3:1: game 1: .*move 1 comes again/],
    'a repeated tag' => [game.sub('[Result', %([Site "c"]\n[Result)), /Site tag comes again, and only the first/],
    'joined tags' => [game.sub('[Result', "\n[Result"), /\A4:1: .*tags after a blank line/],
    'joined moves' => ["e4 e5\n\nd4 d5", /moves after a blank line/],
    'games that ran together' => ["1. e4 e5\n1. d4 d5 *", /number 1, but is move 2/],
    'a line of moves that is missing' => ["1. e4 e5\n3. Nc3 *", /number 3, but is move 2/],
    'a game that may be cut off' => [game.sub(' 1-0', ''), /no result token/],
    'a game in a comment' => ["1. e4 {\n#{game}} *", /\A1:7: .*seems to hold a game/],
    'a game without tags in a comment' => ["1. e4 {a 1-0\n\n1. d4 } *", /seems to hold a game/],
    'a lost closing brace' => ['1. e4 {a e5 {b} *', /may have lost/],
    'nested braces' => ['1. e4 {a {b} c} *', /taken to nest/],
    'compressed data after plain text' => [game.b + Zlib.gzip(game), /\A7:1: .*compressed data/],
    'xz data after plain text' => ["#{game}\xFD7zXZ\0".b, /compressed data/],
    'binary data after plain text' => ["#{game}a\1b\2c\3", /binary/],
    'Windows-1250' => [%([White "Dvořák"] *).encode('Windows-1250').b, /not UTF-8/],
    'a move after the result on its line' => ['1. e4 * or so, e5', /looks like moves/],
    'a skipped position' => ["FEN: 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\nPGN: 1. e4 *", /or a position/],
    'a tag at the end of a comment' => [%(1. e4 * ; see [Event "z"]\n#{game.sub('Event', 'Date')}), /ends in a tag/],
    'a result unlike its tag' => [game.sub('e5 1-0', 'e5 0-1'), /\A5:10: .*ends in 0-1, but the Result tag says 1-0/],
    'a star beside a decided tag' => [game.sub('e5 1-0', 'e5 *'), /ends in \*/],
    'a result unlike the mate' => ['1. f3 e5 2. g4 Qh4# 1/2-1/2', %r{1/2-1/2, but White is checkmated}]
  }.each do |flaw, (text, message)|
    it "tells of #{flaw}" do
      seen = []
      PGN.parse(text, validate: true, on_warning: seen.method(:push))
      expect(seen.map(&:message)).to match([message])
      expect(PGN.check(StringIO.new(text)).warnings.map(&:message)).to eq(seen.map(&:message))
    end
  end

  ["Club news\n\n#{game}; board b2\n#{game}", game.gsub("]\n[", "]\n\n["), %([White "M\xFCller"] *), '1. e4 e5',
   '1. e4 {a { b} e5 (1... c5 2. Nf3) *', '1. e4 {As in 1. d4 d5 1-0, "the best"} *', '1. f3 e5 2. g4 Qh4# *']
    .each { |text| it("has nothing to say of #{text.inspect}") { expect(warnings(text, validate: true)).to eq([]) } }

  it 'has nothing to say of Lichess and TWIC', :corpus do
    paths = Dir[corpus('games/{lichess,twic}*')]
    expect([paths.size > 1, PGN.check(paths).warnings.map(&:message)]).to eq([true, []])
  end

  it 'gives a warning before its game, and can raise it' do
    order = []
    PGN.foreach(StringIO.new("1. e4 *\n\n1. Sf3 *"), on_warning: ->(_) { order << :warning }) { order << :game }
    expect(order).to eq(%i[game warning game])
    expect { PGN.parse('1. Sf3 *', on_warning: :raise) }.to raise_error(PGN::ParseWarning, /German/)
  end

  it 'is printed by check on standard error, and changes neither its output nor its status' do
    expect(pgn2('check', stdin: '1. Sf3 *').to_a)
      .to eq([0, "1 game, 0 bad\n", "(stdin):1:4: game 1: warning: the piece letters are taken for German\n"])
  end

  describe 'of something passed over' do
    include Databases::Folder

    it 'keeps the input from being replaced' do
      path = file('a.pgn', text = game.b + Zlib.gzip(game))
      expect(pgn2('format', path, '-o', path).to_a).to match([2, '', /would replace.*compressed data/])
      expect { PGN.filter(path, path) }.to raise_error(PGN::InvalidArgumentError, /compressed data/)
      expect(File.binread(path)).to eq(text)
    end
  end

  %w[filter format stats export split].each do |command|
    it "is counted by #{command}" do
      expect(pgn2(command, stdin: "1. Sf3 *\n\n1. Cf3 *").to_a).to match([0, /\S/, /\Apgn2: 2 warnings\..*\n\z/])
    end
  end
end
