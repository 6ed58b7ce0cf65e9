# frozen_string_literal: true

RSpec.describe PGN, '.format with a table of names' do
  include Formatting

  around { |example| Dir.mktmpdir { |folder| Dir.chdir(folder) { example.run } } }

  def renamed(table)
    File.binwrite('names.csv', table)
    formatted_tags('[Event "Old"] [Site "Hubner,R"] [White "Hubner,R"] [Black "Tal"] *', names: 'names.csv')
  end

  tsv = "Hubner,R\tHübner, Robert\r\n"
  { 'commas and quotes' => %("Hubner,R","Hübner, Robert"),
    'a space after the comma' => %("Hubner,R", "Hübner, Robert"\n),
    'a header' => %(Old,New\n"Hubner,R","Hübner, Robert"\n),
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

  it 'takes a Hash' do
    expect(formatted_tags('[White "Tal"] *', names: { 'Tal' => 'Tal, Mikhail' })).to eq('White' => 'Tal, Mikhail')
  end

  { "a,b\r\n\r\n\r\na,c\r\n" => '4: "a" is renamed to "c", but an earlier row renames it to "b"',
    "a,b\nTal, M,Tal\n" => '2: a row needs two columns, the old name and the new, but this has 3',
    "a\tb\nTal,M\n" => '2: a row needs two columns', "a;b\nc;\n" => '2: a row needs two columns',
    "a,b\n,c\n" => '2: the old name is missing', %(a,b\nc,"d\ne,f\n) => '2: a name holds a line break' }
    .each do |table, message|
    it "refuses #{table.inspect} with its line" do
      expect { renamed(table) }.to raise_error(PGN::InvalidArgumentError, start_with("names.csv:#{message}"))
    end
  end
end
