# frozen_string_literal: true

RSpec.describe 'the --moves option' do
  it 'takes numbers and commas alike in each command' do
    game = tagged_game('a', '1. e4 e5 2. Nf3 Nc6 1-0')
    ['1.e4,1...e5,2.Nf3', '1 e4 e5 2 Nf3', '1. e4 1… e5 2. g1f3'].each do |moves|
      expect(pgn2('explore', '--moves', moves, stdin: game).stdout).to match(/^Nc6 +1 /)
      expect(pgn2('analyse', '--depth', '1', '--moves', moves).stdout).to include(' 2... ')
    end
  end
end
