# frozen_string_literal: true

# Both sides replay every game. The specs check the records, so the answer here is the number of games.
Bench::Inputs::COLLECTIONS.each do |collection|
  Bench.row "PGN.training_data, streamed, #{collection}", peer: 'PGN.check', target: 0.5 do
    input = all_games(collection)
    ours { PGN.training_data(input, File::NULL, threads: 1) }
    theirs { PGN.check(input, threads: 1).games }
  end

  Bench.row "PGN.training_data, in a string, #{collection}", peer: 'PGN.check', target: 0.5 do
    # The records are up to 14 times the size of their games.
    input = some_games(collection, megabytes: 20)
    games = PGN.count(input)
    ours { PGN.training_data(input, threads: 1).then { |bytes| games unless bytes.empty? } }
    theirs { PGN.check(input, threads: 1).games }
  end
end
