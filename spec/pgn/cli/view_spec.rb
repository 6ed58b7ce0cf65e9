# frozen_string_literal: true

RSpec.describe 'pgn2 view' do
  include Pictures

  def titles(html) = embedded(html, 'heading').map { |heading| heading['title'] }

  it 'makes the same page for one game as Game#to_html' do
    expect(pgn2('view', stdin: Pictures::ANNOTATED).to_a).to eq([0, annotated_game.to_html, ''])
    expect(pgn2('view', '--flip', '--title', 'Été', stdin: Pictures::ANNOTATED).stdout)
      .to eq(annotated_game.to_html(flipped: true, title: 'Été'))
  end

  it 'makes the same quiz as Game#to_html, which lists the legal moves' do
    page = pgn2('view', '--quiz', stdin: Pictures::ANNOTATED).stdout
    expect(page).to eq(annotated_game.to_html(quiz: true))
    start = embedded(page, 'steps').first.first
    expect(start.last['legal'].split(',')).to include('Nf3 g1f3').and have_attributes(size: 20)
  end

  it 'reports a bad game, and keeps the others' do
    run = pgn2('view', stdin: %([Event "A"]\n\n1. e4 *\n\n[Event "B"]\n\n1. e4 (1. e5) *\n\n[Event "C"]\n\n1. d4 *\n))
    expect([run.status, titles(run.stdout), run.stderr]).to match([1, %w[A C], /game 2: illegal move/])
  end

  it 'makes a whole page even with no games' do
    expect(pgn2('view').to_a).to match([0, include('<title>No games</title>', '</html>'), ''])
  end

  it 'joins several files into one output file' do
    Dir.mktmpdir do |folder|
      paths = %w[Réti Euwe].map { |name| "#{folder}/#{name}.pgn".tap { File.write(_1, %([White "#{name}"]\n\n*)) } }
      expect(pgn2('view', *paths, '-o', "#{folder}/games.html").to_a).to eq([0, '', ''])
      expect(titles(File.read("#{folder}/games.html", encoding: 'UTF-8'))).to eq(['Réti – Black', 'Euwe – Black'])
    end
  end

  it 'will not replace its input with the page' do
    Dir.mktmpdir do |folder|
      path = "#{folder}/games.pgn".tap { File.write(_1, '1. e4 *') }
      expect([*pgn2('view', path, '-o', path), File.read(path)]).to match([2, '', /would replace/, '1. e4 *'])
    end
  end

  it 'prints nothing for a file that is missing' do
    expect(pgn2('view', 'no-such-file.pgn').to_a).to match([2, '', include('no-such-file.pgn')])
  end

  it 'fits 438 games into 5 MB', :corpus, :untyped do
    page = pgn2('view', corpus('games/lichess.pgn')).stdout
    expect([titles(page).size, page.bytesize]).to match([438, be < 5_000_000])
  end
end
