# frozen_string_literal: true

RSpec.describe PGN, '.format with a table of names' do
  include Formatting

  around { |example| Dir.mktmpdir { |folder| Dir.chdir(folder) { example.run } } }

  def renamed(table, **options)
    File.binwrite('names.csv', table)
    formatted_tags('[Event "Old"] [Site "Hubner,R"] [White "Hubner,R"] [Black "Tal"] *', names: 'names.csv', **options)
  end

  tsv = "Hubner,R\tHübner, Robert\r\n"
  { 'commas and quotes' => %("Hubner,R","Hübner, Robert"),
    'a space after the comma' => %("Hubner,R", "Hübner, Robert"\n),
    'a header' => %(Old,New\n"Hubner,R","Hübner, Robert"\n),
    'a header that puts the new name first' => %(New name,Old name\n"Hübner, Robert","Hubner,R"\n),
    'other words for that order' => "Correct spelling;Wrong spelling\nHübner, Robert;Hubner,R\n",
    'that order in one heading' => "Correct name;As in the file\nHübner, Robert;Hubner,R\n",
    'a first row with half a header' => "New Event;Club\nHubner,R;Hübner, Robert\n",
    'tabs and quotes' => %("a ""b"" c"\td "e" f\n"Hubner,R"\t"Hübner, Robert" \n),
    'that order in German' => "Neuer Name;Alter Name\nHübner, Robert;Hubner,R\n",
    'a header of a name and its alias' => "Player;Alias\nHübner, Robert;Hubner,R\n",
    'a first row that only begins like a header' => "New York;Old York\nHubner,R;Hübner, Robert\n",
    'semicolons' => "Alter Name;Neuer Name\nHubner,R;Hübner, Robert\n",
    "Excel's line for the delimiter" => "sep=|\nHubner,R|Hübner, Robert\n",
    'a semicolon in a name' => %(a,b\nOpen; A,Open A\n"Hubner,R","Hübner, Robert"\n),
    'empty rows and columns' => "\n;;\n Hubner,R ;Hübner, Robert;\n  \n;;\n",
    'a row that comes twice' => tsv * 2, 'the line ends of an old Mac' => "a\tb\r#{tsv.chop}",
    'a byte-order mark' => "\u{FEFF}#{tsv}", 'Windows-1252' => tsv.encode('Windows-1252'),
    'UTF-16' => "\u{FEFF}#{tsv}".encode('UTF-16LE'), 'UTF-16 without a mark' => tsv.encode('UTF-16BE') }
    .each do |quirk, table|
    it "reads #{quirk}" do
      expect(renamed(table))
        .to eq('Event' => 'Old', 'Site' => 'Hubner,R', 'White' => 'Hübner, Robert', 'Black' => 'Tal')
    end
  end

  it 'renames events too, and each name once' do
    expect(renamed(%(Old;"The ""New"" Open"\nTal;Hubner,R\nHubner,R;Tal\n)))
      .to include('Event' => 'The "New" Open', 'White' => 'Tal', 'Black' => 'Hubner,R')
  end

  it 'finds a name however its accents, spaces and apostrophes were typed' do
    names = { "O’Kelly,\u00A0Albe\u0301ric" => 'Found' }
    expect(formatted_tags(%([White "O'Kelly, Albéric"] *), names:)).to eq('White' => 'Found')
  end

  it "reads a table that is not in Unicode in the games' encoding" do
    tables = %w[Windows-1250 UTF-8 UTF-16].map { "Tal;Šťastný\n".encode(_1) }
    expect(tables.map { renamed(_1, encoding: 'Windows-1250')['Black'] }).to all(eq('Šťastný'))
  end

  ["Keres, Paul\n", "Tal, Mikhail;Tal\n", "Old,New\n", ''].each do |table|
    it "says that no row of #{table.inspect} matches" do
      expect { renamed(table) }.to output(/\Ano row of names.csv matches a player or an event/).to_stderr
    end
  end

  it 'says nothing if a row matches, or if no game is written' do
    expect { [renamed("a;b\nTal;Tal\n"), formatted('', names: 'names.csv')] }.not_to output.to_stderr
  end

  it 'takes a Hash' do
    expect(formatted_tags('[White "Tal"] *', names: { 'Tal' => 'Tal, Mikhail' })).to eq('White' => 'Tal, Mikhail')
  end

  { "a,b\r\n\r\n\r\na,c\r\n" => '4: "a" is renamed to "c", but an earlier row renames it to "b"',
    "a,b\nTal, M,Tal\n" => '2: a row needs two columns, the old name and the new, but this has 3',
    "a\tb\nTal,M\n" => '2: a row needs two columns', "a;b\nc;\n" => '2: the new name is missing',
    "a;b\nc;Wa\xB3\xEAsa\n" => '2: this is neither UTF-8', "PK\x03\x04\x14\x00" => '1: this is a workbook',
    %(a;b\n\nc;"Rapid" Open\n) => '3: text follows a closing quote',
    "a,b\n,c\n" => '2: the old name is missing', %(a,b\nc,"d\ne,f\n) => '2: a name holds a line break' }
    .each do |table, message|
    it "refuses #{table.inspect} with its line" do
      expect { renamed(table) }.to raise_error(PGN::InvalidArgumentError, start_with("names.csv:#{message}"))
    end
  end
end
