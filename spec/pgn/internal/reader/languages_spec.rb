# frozen_string_literal: true

RSpec.describe 'piece letters in other languages' do
  # From the PGN standard's section 17, for pawn, knight, bishop, rook, queen and king.
  alphabets = { cs: 'P J S V D K', da: 'B S L T D K', nl: 'O P L T D K', et: 'P R O V L K', fi: 'P R L T D K',
                fr: 'P C F T D R', de: 'B S L T D K', hu: 'G H F B V K', is: 'P R B H D K', it: 'P C A T D R',
                no: 'B S L T D K', pl: 'P S G W H K', pt: 'P C B T D R', ro: 'P C N T D R', es: 'P C A T D R',
                sv: 'B S L T D K', ru: 'п К С Л Ф Кр' }
  english = '1. e4 d5 2. exd5 c6 3. dxc6 Nf6 4. cxb7 Bg4 5. bxa8=Q (5. bxa8=N Qd7) Qd5 6. Qxd5! Nxd5 ' \
            '7. Nf3 Kd8 8. Rg1 Nc6 9. Bb5 Nd4 10. Kf1 *'

  alphabets.each do |code, letters|
    translated = english.gsub(/[NBRQK]/, 'PNBRQK'.chars.zip(letters.split).to_h)

    it "finds #{code} by itself, and says so" do
      expect(parse_one(translated).to_pgn).to eq(parse_one(english).to_pgn)
      expect(warnings(translated)).to match([/\Athe piece letters are taken for \w+\z/])
    end

    it "reads #{code} when told to, without a warning" do
      expect(parse_one(translated, language: code).to_pgn).to eq(parse_one(english).to_pgn)
      expect(warnings(translated, language: code)).to eq([])
    end
  end

  it 'decides for each game' do
    games = PGN.parse("1. Sf3 *\n\n1. Nf3 *\n\n1. Cf3 *")
    expect(games.map(&:uci_moves)).to eq([%w[g1f3]] * 3)
  end

  it 'says when two alphabets give different games, and lets the caller choose' do
    expect([nil, :nl, 'English'].map { notations('1. Pf3 *', language: _1) }).to eq([%w[Nf3], %w[Nf3], %w[f3]])
    expect(warnings('1. Pf3 *')).to match([/taken for Dutch, but in English/])
  end

  it 'takes English letters for English wherever that is legal' do
    text = %([FEN "4k3/8/8/8/8/8/8/4K2R w - - 0 1"]\n1. Rf1 Kd8 2. Rf2 *)
    expect([parse_one(text).uci_moves.first, warnings(text)]).to eq(['h1f1', []])
  end

  it 'takes them for another language only if several moves and the whole game bear that out' do
    expect(notations('1. e4 e5 2. Re2 Re7 *')).to eq(%w[e4 e5 Ke2 Ke7])
    expect { PGN.parse('1. e4 e5 2. Re2 *', validate: true) }.to raise_error(PGN::ParseError, /illegal move 2. Re2/)
  end

  it 'refuses an illegal move in a foreign game at once, since English might allow it' do
    text = '1. e4 e5 2. Cf3 Cc6 3. Rg1 *'
    [nil, :fr].each do |language|
      expect { PGN.parse(text, language:) }.to raise_error(PGN::ParseError, /1:24: .*illegal move 3. Rg1/)
    end
  end

  it 'refuses a letter that does not belong' do
    expect { PGN.parse('1. Nf3 Sf6 *') }.to raise_error(PGN::ParseError, /"Sf6" is not a move/)
    expect { PGN.parse('1. Nf3 *', language: :de) }.to raise_error(PGN::ParseError, /"Nf3" is not a move/)
    expect { PGN.parse('1. Sf3 *', language: :en) }.to raise_error(PGN::ParseError, /"Sf3" is not a move/)
    expect { PGN.parse('1. Sf3 *', strict: true) }.to raise_error(PGN::ParseError, /strict/)
  end

  it 'reads Russian in Windows-1251, and with letters of either alphabet that look alike' do
    ['1. e4 e5 2. Кf3 Кc6 3. Сb5 Крe7'.encode('Windows-1251').b, '1. е4 е5 2. Kf3 Кс6 3. Cb5 Kpe7',
     '1. е4 е5 2. Кf3 Кс6 3. Сb5 Кре7'.encode('Windows-1251').b].each do |text|
      expect(notations(text)).to eq(%w[e4 e5 Nf3 Nc6 Bb5 Ke7])
    end
  end

  it 'is an option of the commands, and names the languages when given another' do
    expect(pgn2('export', '--language', 'en', '--to', 'epd', stdin: '1. Pf3 *').stdout).to include('5P2')
    expect(pgn2('check', '--language', 'xx', stdin: '').to_a).to match([2, '', /"xx" is not a language.*German \(de\)/])
  end
end
