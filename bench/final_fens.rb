# frozen_string_literal: true

# Usage: ruby bench/final_fens.rb [FILE...], which compares each game's last position with shakmaty's.
require_relative 'harness/bench'

tools = Bench::Tools.new
files = ARGV.empty? ? Bench::Inputs::SAMPLES.map { |file| tools.corpus(file) } : ARGV
peer = tools.rust_peer('validate')

agreed = files.map do |file|
  ours = PGN.foreach(file).map { |game| game.fen_list.last }
  theirs = tools.run(peer, file, '--fens').lines(chomp: true)
  games = [ours.size, theirs.size].max
  different = (0...games).reject { |index| ours[index] == theirs[index] }
  different.each { |index| puts "#{file}: game #{index + 1}: ours #{ours[index]}, shakmaty's #{theirs[index]}" }
  puts "#{File.basename(file)}: #{games - different.size} of #{games} final FENs equal shakmaty's"
  games.positive? && different.empty?
end
exit agreed.all?
