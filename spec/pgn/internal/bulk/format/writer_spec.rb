# frozen_string_literal: true

require 'json'
require 'open3'

RSpec.describe PGN, '.format beside the reference writer' do
  include Formatting

  edits = [{ notation: :lan, write_language: :ru, width: 30 }, { notation: :figurine, width: 1, clocks: false },
           { notation: :uci, width: 0, plies: 9, add: %w[eco opening plycount], keep_tags: 'ECO', fix_results: true },
           { repair: true, variations: false, evals: false, width: 3, set_tag: { 'Date' => '2020-1-5' } },
           { keep_line_breaks: true, width: 24, clocks: false }]

  def by_serializer(text, **parts)
    read_all(text, validate: true).first.map { |game| "#{game.to_pgn(format: :export, **parts)}\n" }.join
  end

  def by_reference(text, **options)
    RSpec::Mocks.with_temporary_scope do
      allow(PGN.const_get(:Native)::Format).to receive(:accelerated?).and_return(false)
      formatted_with_errors(text, **options)
    end
  end

  def odd_tags(random)
    names = %w[Event Date Round Result OriginalDate OriginalResult UTCDate A-B A_B A:B _x SetUp result]
    values = ['', ' ', '?', '1-0', '½-½', '1-0 (time)', '2020-1-5', '5/1/2020', "a\tb", 'a\"b\\\\', 'é',
              '2020.01.31', '2020.13.01', '2020.??.00', '2020.1?.32', "\u00A0"]
    names.sample(random.rand(6), random:).map { |name| %([#{name} "#{values.sample(random:)}"]\n) }.join
  end

  def odd_note(random)
    words = ['[%clk 0:01:00]', '[%eval 0.3]', '%', '[', 'x]', "\u{FEFF}", "\x01", "\t", 'é' * 50, 'a', 'plan', ')',
             "\n", "\n\n", "\r\n", "\r"]
    comment = "{#{Array.new(random.rand(30)) { words.sample(random:) }.join(' ')}}"
    [comment, comment, '{}', '$300', '$007', '!', '±', "; a {b}\n"].sample(random:)
  end

  def odd_game(random)
    movetext = generated_game(random).to_pgn(comments: false).lines.last
    movetext = movetext.gsub(/[a-h][1-8] |\) |\(/) { random.rand(5).zero? ? "#{_1}#{odd_note(random)} " : _1 }
    movetext = movetext.gsub(/[a-h][1-8] /) { random.rand(40).zero? ? "#{_1}( {no move} ) " : _1 }
    %([Site "a"]\n#{odd_tags(random)}\n#{movetext})
  end

  it 'writes random annotated trees to the same bytes', :untyped do
    random = Random.new(1)
    text = Array.new(150) { odd_game(random) }.join("\n")
    expect(PGN.count(StringIO.new(text), validate: true, on_error: :skip)).to be > 100
    [{}, { comments: false }, { annotations: false }, { keep_line_breaks: true }].each do |parts|
      expect(formatted(text, on_error: :skip, **parts)).to eq(by_serializer(text, **parts))
    end
    edits.each { |options| expect(formatted_with_errors(text, **options)).to eq(by_reference(text, **options)) }
  end

  ['[FEN ""] 1. e4 *', '[fen "4k3/8/8/8/8/8/4P3/4K3 b KQ - 3 40"] 40... Kd7 (40... Ke7) 41. e4 *',
   '[FEN "8/8/8/8/8/8/8/N7"] {a diagram} *', '[FEN "8/8/8/8/8/8/8/RK6 w A"] *', '[Variant "Chess960"] 1. e4 *',
   '[Variant "Standard"] [FEN "rk5r/8/8/8/8/8/8/RK5R w HAha - 0 1"] 1. O-O-O Rh7 *', '[A "1"] [A "2"] [My Tag "x"] *',
   '1. e4+ e5 2. Ngf3 d5 3. ed5 b5 4. bxb5 -- *', '1. f3 e5 2. g4 Qh4+ 0-1', '1. e4 d5 2. Nc3 Nf6 3. Nd5 *',
   '[FEN "4k3/8/8/8/8/8/8/4K3 w - - 0 254"] Kd1 Kd8 Ke1 Ke8 Kd1 {a} Kd8 *', '1. d4 e5 2. e5 *',
   "1. e4 #{'(1. d4 ' * 20}#{')' * 20} *"].each do |text|
    it("writes #{text[0, 70]} alike") { expect(formatted(text, on_error: :skip)).to eq(by_serializer(text)) }
  end

  describe 'on the corpus', :corpus, :untyped do
    let(:files) { Dir[corpus('games/*.pgn')].map { File.binread(_1) } }
    let(:messy) do
      Dir[corpus('inputs*.jsonl')].flat_map { File.readlines(_1) }.map { JSON.parse(_1)['input_b64'].unpack1('m') }
    end

    it 'gives the same bytes' do
      expect(messy.size).to be > 90
      (files + messy).each { |text| expect(formatted(text, on_error: :skip)).to eq(by_serializer(text)) }
    end

    edits.each do |options|
      it "gives the same bytes with #{options}" do
        (files.map { _1[0, 50_000] } + messy).each do |text|
          expect(formatted_with_errors(text, **options)).to eq(by_reference(text, **options))
        end
      end
    end

    it 'gives the same bytes with every accelerator off, and on any number of threads' do
      words = ['format', *Dir[corpus('games/*.pgn')], '--add', 'eco', '--no-evals', '--limit', '600']
      plain, = Open3.capture3({ 'PGN2_PLAIN' => '1' }, *CommandLine::PGN2, *words, binmode: true)
      expect(plain.scan('[Event ').size).to eq(600)
      expect(%w[1 3].map { pgn2(*words, '--threads', _1).stdout.b == plain }).to all(be(true))
    end
  end
end
