# frozen_string_literal: true

RSpec.describe PGN::Serializer, 'in export format' do
  include CommandLine

  def exported(text, **options) = parse_one(text).to_pgn(format: :export, **options)

  # Only what differs from a game without tags.
  def tag_lines(tags) = exported("#{tags} 1. e4 *").lines(chomp: true) - exported('1. e4 *').lines(chomp: true)

  shared_examples 'a respelling' do |text|
    it "refuses #{text.inspect} strictly, but not its export, which exports the same again" do
      expect { PGN.parse(text, strict: true) }.to raise_error(PGN::ParseError, /\A1:\d+: game 1: .* not standard PGN/)
      expect(parse_one(exported(text), strict: true).to_pgn(format: :export)).to eq(exported(text))
    end
  end

  {
    '[My-Tag "x"]' => ['[My_Tag "x"]'],
    '[A+B#C=D:E "x"]' => ['[A_B_C_D_E "x"]'],
    '[_Id "x"]' => ['[X_Id "x"]'],
    '[A-B "1"] [A:B "2"] [A_B "3"] [A_B_2 "4"]' => ['[A_B "3"]', '[A_B_2 "4"]', '[A_B_3 "1"]', '[A_B_4 "2"]'],
    '[A-Z "1"] [AB "2"]' => ['[AB "2"]', '[A_Z "1"]'],
    %([White "Tal,\tM.\x01\x7Fé\\""]) => ['[White "Tal, M.  é\""]'],
    '[Round ""]' => [],
    '[Event ""] [Site " "] [White ""] [Black ""] [Annotator ""]' => ['[Annotator ""]'],
    '[EventDate "2020-1-5"] [UTCDate ""]' => ['[EventDate "2020.01.05"]', '[UTCDate "????.??.??"]'],
    '[Date "May"] [OriginalDate "x"]' => ['[OriginalDate "x"]', '[OriginalDate_2 "May"]'],
    '[Result "adjourned"]' => ['[OriginalResult "adjourned"]']
  }.each do |tags, lines|
    it("writes #{tags.inspect} as #{lines}") { expect(tag_lines(tags)).to eq(lines) }

    include_examples 'a respelling', "#{tags} 1. e4 *"
  end

  {
    '2020.01.05' => ['2020-1-5', '2020/01/05', '2020.1.05', '20200105', ' 2020. 1. 5.', '5 Jan 2020', 'JAN 5, 2020'],
    '2020.12.25' => ['25.12.2020', '12/25/2020'], '2020.03.03' => ['3.3.2020'],
    '2020.01.??' => ['2020-01', '2020.1.?', 'Jan 2020', '2020.01.00'], '2020.??.??' => ['2020', '2020.?.?'],
    '????.??.??' => ['', '?', '??.??.??', '0000.00.00']
  }.each do |date, spellings|
    it "writes the date #{date} for #{spellings}" do
      expect(spellings.map { parse_one(exported(%([Date "#{_1}"] *))).tags.slice('Date', 'OriginalDate') })
        .to all(eq('Date' => date))
    end

    include_examples 'a respelling', %([Date "#{spellings.first}"] *)
  end

  { '5/1/2020' => '2020.??.??', '2020-01-05T18:30:00Z' => '2020.01.05', '2020.13.45' => '2020.??.??',
    '2020.01.32' => '2020.01.??', 'Spring 1858' => '1858.??.??', '20.01.05' => '????.??.??',
    'c. 1850 or 1851' => '????.??.??', 'été1234' => '1234.??.??' }.each do |written, date|
    it "keeps the date #{written} beside what is certain of it" do
      expect(parse_one(exported(%([Date "#{written}"] *))).tags).to include('Date' => date, 'OriginalDate' => written)
    end
  end

  it 'leaves alone what the standard allows' do
    tags = ['[Date "19??.??.05"]', '[Round "-"]', '[9_lives "très"]', '[EventDate "?"]', %([long "#{'x' * 300}"])]
    expect(tag_lines(tags.join)).to eq(tags)
    game = parse_one("#{tags.join} 1. e4 $0 $255 {a\tb\r\nc} *", strict: true)
    expect(game.to_pgn(format: :export)).to end_with("1. e4 $0 $255 { a b c } *\n")
  end

  {
    '1. e4 $300 e5 *' => '1. e4 { $300 } 1... e5 *',
    '1. e4 $256 ! $99999999999999999999 {best} *' => '1. e4 $1 { $256 $99999999999999999999 best } *',
    "{\x01a} 1. e4 {b\e\x1Ac} ({d\x7Fe} 1. d4) *" => '{ a } 1. e4 { b c } ({ d e } 1. d4) *'
  }.each do |text, movetext|
    it("writes #{text.inspect} as #{movetext}") { expect(exported(text).lines.last.chomp).to eq(movetext) }

    include_examples 'a respelling', text
  end

  it 'counts a NAG above 255 among the annotations' do
    lines = [{ comments: false }, { annotations: false }].map { exported('1. e4 $300 {best} *', **_1).lines.last }
    expect(lines).to eq(["1. e4 { $300 } *\n", "1. e4 { best } *\n"])
  end

  it 'changes neither the game nor its plain form' do
    text = %([My-Tag "a\tb"]\n[Date "2020-1-5"]\n[Round ""]\n\n1. e4 $300 *\n)
    expect(parse_one(text).tap { _1.to_pgn(format: :export) }.to_pgn).to eq(text)
  end

  it 'is what pgn2 format writes, unless --strict objects' do
    text = %([Event "a"]\n[My-Tag "x"]\n\n1. e4 *\n)
    expect(pgn2('format', stdin: text)).to have_attributes(status: 0, stdout: include('[My_Tag "x"]'))
    expect(pgn2('format', '--strict', stdin: text))
      .to have_attributes(status: 1, stdout: '', stderr: /2:2: game 1: .*My-Tag.* is not standard PGN/)
  end

  # A quadratic version would take hours, and a splat would overflow the stack.
  it 'writes 200,000 tags, though half of them want one name', :untyped do
    clashing = %w[- + : = #].repeated_permutation(8).first(100_000).map { "A#{_1.join}" }
    names = clashing + Array.new(100_000) { "T#{_1}" }
    tags = parse_one(exported("#{names.map { %([#{_1} "#{_1}"]\n) }.join}*")).tags
    expect(tags.values.drop(7).sort).to eq(names.sort)
  end
end
