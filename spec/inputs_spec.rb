# frozen_string_literal: true

require 'json'

RSpec.describe 'files as people save them', :corpus do
  files = Corpus.present? ? %w[inputs.jsonl inputs-pasted.jsonl] : []
  cases = files.flat_map { File.readlines(File.join(Corpus::FOLDER, _1)) }.map { JSON.parse(_1) }

  cases.each do |input|
    it "reads #{input['id']}" do
      errors = []
      games = PGN.read(StringIO.new(input['input_b64'].unpack1('m')), validate: true, on_error: errors.method(:push))

      expect(errors.map { [_1.game_number, _1.line] }).to eq(input['errors'].to_a.map { _1.values_at('game', 'line') })
      errors.zip(input['errors'].to_a) { |error, stated| expect(error.message).to include(stated['mentions']) }
      expect(games.map(&:uci_moves)).to eq(input['games'].map { _1['uci'] })
      games.zip(input['games']) do |game, stated|
        expect(game.tags.slice(*stated['tags'].keys)).to eq(stated['tags'])
        expect(game.result).to eq(stated['result']) if stated['result']
      end
      %i[plain export].product(input['keeps'].to_a) do |format, text|
        expect(games.map { _1.to_pgn(format:) }.join.split.join(' ')).to include(text)
      end
    end
  end
end
