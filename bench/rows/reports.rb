# frozen_string_literal: true

# A tree may take half as long again as one level. Carlsen has the most games of the collection.
[%w[--black Rapport], %w[--player Carlsen]].each do |choice|
  Bench.row "pgn2 explore --depth 20 #{choice.join(' ')}, masters", peer: 'one level', target: 0.67 do
    input = masters
    ours { pgn2('explore', *choice, '--depth', 20, '--threads', 1, input, exits: [0, 1]) }
    theirs { pgn2('explore', *choice, '--threads', 1, input, exits: [0, 1]) }
    # The first moves and their games. The specs compare the deeper ones.
    compare_by { |table| table.scan(/^(?:1\. )?([a-hN]\w+) +(\d+) /) }
  end
end
