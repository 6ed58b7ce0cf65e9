# frozen_string_literal: true

# Both sides replay every game, and answer with the number of games.
Bench::Inputs::COLLECTIONS.each do |collection|
  Bench.row "PGN.training_data, streamed, #{collection}", peer: 'PGN.check', target: 0.5 do
    input = repeated(collection)
    ours { PGN.training_data(input, File::NULL, threads: 1) }
    theirs { PGN.check(input, threads: 1).games }
  end
end
