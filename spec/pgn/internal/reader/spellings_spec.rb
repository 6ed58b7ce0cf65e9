# frozen_string_literal: true

RSpec.describe 'reading other spellings' do
  describe 'of tags' do
    {
      '  [ A  "1" ]  [B"2"]' => { 'A' => '1', 'B' => '2' },
      '[A "say \"hi\" \\\\ \d"]' => { 'A' => 'say "hi" \\ \d' },
      '[A "the "big" one"] [B "2"]' => { 'A' => 'the "big" one', 'B' => '2' },
      '[A “curly”]' => { 'A' => 'curly' },
      '[A "“kept”"]' => { 'A' => '“kept”' },
      '[A "x [y] z]"]' => { 'A' => 'x [y] z]' },
      '[A "C:\"] [B "2"]' => { 'A' => 'C:\\', 'B' => '2' },
      '[White Elo "2000"]' => { 'WhiteElo' => '2000' },
      "[White\u00A0Elo \"2000\"]" => { 'WhiteElo' => '2000' },
      '[B "1"][A "2"][B "3"]' => { 'B' => '1', 'A' => '2' }
    }.each do |written, tags|
      it "reads #{written}" do
        expect(parse_one("#{written}\n\n1. e4 *").tags.to_a).to eq(tags.to_a)
      end
    end
  end

  describe 'of results' do
    { '1-0' => ['1 - 0', '1–0', '1—0', '1:0'], '0-1' => ['0 − 1', '0‑1', '0－1'],
      '1/2-1/2' => ['½-½', '½–½', '1/2', '½', '0.5-0.5', '1/2 - 1/2'] }.each do |result, spellings|
      spellings.each do |written|
        it "reads #{written} as a token and as a tag" do
          expect(parse_one("1. e4 e5 #{written}")).to have_attributes(result:, moves: %w[e4 e5])
          expect(parse_one(%([Result "#{written}"] 1. e4))).to have_attributes(result:, tags: { 'Result' => result })
        end
      end
    end

    it 'reads them in Windows-1252' do
      expect(parse_one('1. e4 ± ½–½'.encode('Windows-1252').b).to_pgn).to end_with("1. e4 $16 1/2-1/2\n")
    end

    it 'tells a forfeit from castling' do
      opening = '1. e4 e5 2. Nf3 Nf6 3. Be2 Be7'
      expect(parse_one(%([Event "a"]\n\n0-0))).to have_attributes(result: '*', moves: [])
      expect(notations(%([Result "0-0"] #{opening} 0-0)).last).to eq('Be7')
      expect(notations(%([Result "0-0"] #{opening} 4. 0-0 0-0 0-0)).last(2)).to eq(%w[O-O O-O])
      expect(notations(%([Result "1-0"] #{opening} 4. 0-0 0-0)).last(2)).to eq(%w[O-O O-O])
    end

    it 'takes a last 0-0 for a forfeit if no tag names a winner and castling is illegal' do
      expect(notations(%([Result "*"] 1. e4 e5 0-0\n; void\n))).to eq(%w[e4 e5])
      expect(notations('1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 0-0').last).to eq('O-O')
    end

    it 'takes one at the end of a variation for a remark' do
      expect(parse_one('1. e4 (1. d4 1-0 {on time}) e5 *').moves.first.variations[0][0].comment).to eq('1-0 on time')
    end

    it 'reads one that is glued to the last move' do
      expect(parse_one('1. f3 e5 2. g4 Qh4#0-1')).to have_attributes(result: '0-1', moves: %w[f3 e5 g4 Qh4#])
    end
  end

  describe 'of moves' do
    def first_move(fen, written) = notations(%([FEN "#{fen}"] 1. #{written} *), validate: true).first

    {
      'r3k2r/8/8/8/8/8/8/R3K2R w KQkq -' =>
        { 'O-O' => %w[0-0 o-o O–O 0—0 e1g1 e1h1 Ke1-g1], 'O-O-O' => %w[0-0-0 o-o-o e1c1],
          'Rxa8+' => %w[R:a8 Ra1:a8 Ra1-a8 rxa8 ♖xa8 ♜a8 a1a8 R×a8 Rxa8++], '--' => %w[Z0 0000] },
      '4k3/8/8/3pP3/8/8/8/4K3 w - d6' => { 'exd6' => ['exd6 e.p.', 'exd6e.p.', 'exd6ep', 'exd6 ep', 'ed6', 'e5d6'] },
      '8/4P3/8/8/8/8/k7/4K3 w - -' => { 'e8=Q' => %w[e8Q e8=q e8(Q) e8/Q e7e8q e7-e8=♕], 'e8=B' => %w[e8b e8(B)] },
      '4k3/8/8/8/2p5/1P6/8/4KB2 w - -' => { 'bxc4' => %w[bc4 b:c4], 'Bd3' => %w[bd3], 'Bxc4' => %w[B:c4] },
      '4k3/8/8/8/2p5/8/1P6/4KB2 w - -' => { 'Bxc4' => %w[bc4 b:c4] }
    }.each do |fen, moves|
      moves.each do |san, spellings|
        it "reads #{spellings.join(', ')} as #{san}" do
          expect(spellings.map { first_move(fen, _1) }).to all(eq(san))
        end
      end
    end

    it 'keeps well-formed SAN as written, and replays it' do
      game = parse_one('1. e4+ d5 2. Ngf3 dxe4 3. Bf1b5 c6 4. Bc6# *')
      expect(game.moves).to eq(%w[e4+ d5 Ngf3 dxe4 Bf1b5 c6 Bc6#])
      expect(game.uci_moves).to eq(%w[e2e4 d7d5 g1f3 d5e4 f1b5 c7c6 b5c6])
    end

    it 'respells every move of any other game, in variations too' do
      expect(parse_one('1. e2e4 (1. Ngf3 d7-d5) e5+ *').to_pgn).to end_with("1. e4 (1. Nf3 d5) 1... e5 *\n")
    end

    it 'leaves an illegal move for the replay to refuse' do
      game = parse_one('1. e2e4 e7e4 2. 0-0 *')
      expect(game.moves).to eq(%w[e4 e7e4 O-O])
      expect { game.positions }.to raise_error(PGN::IllegalMoveError, /1\.\.\. e7e4/)
    end
  end

  ['e4 e5 Nf3', '1.e4 1...e5 2.Nf3', '1 e4 e5 2 Nf3', '1e4 e5 2Nf3', '1. e4 1. ... e5 7. Nf3', '1. e4 1… e5 2. Nf3',
   "1.\u00A0e4\u00A0e5 2.\u202FNf3", '1. e4, e5, 2. Nf3', '01. e4 e5 02. Nf3', '1.e4 e52.Nf3'].each do |movetext|
    it "reads the move numbers of #{movetext}" do
      expect(notations("#{movetext} *")).to eq(%w[e4 e5 Nf3])
    end
  end

  { 'e4!?' => ['!?'], 'e4 ?! $14' => ['?!', '$14'], 'e4$1$2' => %w[$1 $2], 'e4 ±' => ['$16'], 'e4+-' => ['$18'],
    'e4 –+' => ['$19'], 'e4=' => ['$10'], 'e4+=' => ['$14'], 'e4!∞' => ['!', '$13'], 'e4 +/-' => ['$16'],
    'e4 N' => ['$146'], 'e4N' => ['$146'], 'e4' => nil }.each do |written, annotation|
    it "reads the annotation of #{written}" do
      expect(parse_one("1. #{written} e5 *").moves.first).to have_attributes(notation: 'e4', annotation:)
    end
  end

  describe 'of comments' do
    { "{ a\n  b }" => 'a b', "; a } b\n" => 'a } b', "{a} {}{b} ;c\n" => 'a b c', '{a {b} c}' => 'a {b} c',
      '{a {b}' => 'a {b', '{a \} b \{ c \\\\}' => 'a } b { c \\', '{C:\}' => 'C:\\', '{a} (1. d4) {b}' => 'a b',
      '({a})' => 'a' }.each do |written, comment|
      it "reads #{written.inspect}" do
        moves = parse_one("1. e4 #{written} e5 {next} *").moves
        expect(moves.map { [_1.notation, _1.comment] }).to eq([['e4', comment], %w[e5 next]])
      end
    end

    it 'gives one at the start of a variation to its first move' do
      move = parse_one('1. e4 ({or} $142 1. d4 {too}) *').moves.first.variations.first.first
      expect(move).to have_attributes(starting_comment: 'or', comment: 'too', annotation: ['$142'])
    end
  end

  describe 'of starting positions' do
    def start(tags) = parse_one("#{tags} *").starting_position

    it 'mends counters and stale fields' do
      expect(start('[FEN "4k3/8/8/8/8/8/8/4K2R b KQkq e3 0 0"]').fen).to eq('4k3/8/8/8/8/8/8/4K2R b K - 0 1')
      expect(start('[Fen "4k3/8/8/8/8/8/8/4K2R w"]').fen).to eq('4k3/8/8/8/8/8/8/4K2R w - - 0 1')
    end

    it 'knows Chess960 by its tag or its castling field' do
      ['[Variant "Fischer Random"][FEN "4k3/8/8/8/8/8/8/1R3K1R w KQ -"]', '[FEN "4k3/8/8/8/8/8/8/1R3K1R w HB -"]',
       '[FEN "rknnbbqr/pppppppp/8/8/8/8/PPPPPPPP/RKNNBBQR w KQkq -"]'].each do |tags|
        expect(start(tags)).to be_chess960
      end
      expect(start('[Variant "From Position"][FEN "4k3/8/8/8/8/8/8/1R3K1R w KQ -"]').fen).to include('w - -')
    end
  end

  describe 'with strict: true' do
    it 'accepts the import format' do
      text = %(% x\n[A "\\"1"] [Result "1-0"]\n1 e4!? {a {b} ; c\n1... e5 $1 (1...d5) 1-0)
      expect(parse_one(text, strict: true).moves.map(&:comment)).to eq(['a {b c', nil])
    end

    ['1. e2e4 *', '1. e4 -- *', '1. e4 ± *', '1. e4 ½-½', '1. e4', "1.\u00A0e4 *", '1. e4 1… e5 *', '[A “b”] *',
     '[A B "c"] *', '[A "b"c"] *', '[A "1"][A "2"] *', '[Result "1-0"] 1. e4 0-1', "News\n[A \"1\"] *"].each do |text|
      it "refuses #{text.inspect}" do
        expect(PGN.parse(text).size).to eq(1)
        expect { PGN.parse(text, strict: true) }.to raise_error(PGN::ParseError)
      end
    end
  end
end
