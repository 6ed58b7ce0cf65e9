# frozen_string_literal: true

require 'json'
require 'tempfile'

RSpec.describe PGN::Query, '.parse' do
  it 'chooses the games that python-chess counted, on any number of threads', :corpus do
    File.foreach(corpus('queries.jsonl')) do |line|
      where, files, games = JSON.parse(line).values_at('where', 'files', 'games')
      paths = files.map { corpus(_1) }
      counts = [1, 3].map { |threads| PGN.count(paths, where:, threads:) }
      counts << paths.sum { PGN.foreach(_1, where: described_class.parse(where)).count }
      expect([where, counts]).to eq([where, [games] * 3])
    end
  end

  it "finds the piece patterns that pgn-extract's FENPattern does", :corpus do
    { 'Nd5 and pd6' => '*/*/???p????/???N????/*/*/*/*', '#Ra-h7 >= 2' => '*/*R*R*/*/*/*/*/*/*',
      '[nb]f3 and Kg1 and _g2' => '*/*/*/*/*/?????[nb]??/??????_?/??????K?' }.each do |test, pattern|
      Tempfile.create('pattern') do |file|
        File.write(file, %(FENPattern "#{pattern}"\n))
        expected = pgn_extract('-t', file.path, corpus('games/twic.pgn')).first.b.scan(/^\[Event /).size
        expect(PGN.count(corpus('games/twic.pgn'), where: "position(#{test})")).to eq(expected).and be_positive
      end
    end
  end

  it 'reads and runs the deepest query on the small stack of a fiber' do
    regex = "#{'(' * 24}morphy#{')+' * 24}"
    text = "White ~ \"#{regex}\" and position(#{'flipcolor(ply < 0 or K and not ' * 99}ply < 0#{')' * 100}"
    expect(Fiber.new { PGN.foreach(Games::SAMPLES, where: described_class.parse(text)).count }.resume).to eq(1)
  end
end
