# frozen_string_literal: true

# The corpus has only four games of variants, so the peer plays seeded random ones.
%w[crazyhouse atomic antichess king_of_the_hill three_check horde racing_kings].each do |variant|
  Bench.row "pgn2 check, #{variant}", peer: 'pgn-reader, shakmaty', target: 1 do
    peer = rust_peer('variants')
    input = made("#{variant}.pgn") { |path| File.write(path, run(peer, 'play', variant, 50)) }
    ours { pgn2('check', '--threads', 1, input) }
    theirs { run(peer, 'check', variant, input) }
  end
end
