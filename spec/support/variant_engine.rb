# frozen_string_literal: true

# Scripted engines that play by the rules of the variant that they are told, for {ScriptedEngines}.
module VariantEngine
  # It wins at once if it can, and otherwise plays at random. Every line is scored as level.
  SEARCH = <<~RUBY
    wins = $position.legal_moves.select { $position.move(_1).variant_winner == $position.player }
    move = wins.first || $position.legal_moves.sample(random: $random ||= Random.new(1))
    puts "info depth 1 score cp 0 pv \#{move}", "bestmove \#{move}"
  RUBY
  POSITION = <<~RUBY.freeze
    $LOAD_PATH.unshift(#{File.expand_path('../../lib', __dir__).dump})
    require 'pgn'
    start, moves = line.chomp.delete_prefix('position ').delete_prefix('fen ').split(' moves ')
    start = start == 'startpos' ? PGN::Position.start : PGN::Position.from_fen(start, variant: $variant)
    $position = moves.to_s.split.reduce(start, :move)
  RUBY

  # @return [Array<String>] the command of a UCI engine that has standard chess and Atomic
  def atomic_engine
    script(uci: ['id name Atom', 'option name UCI_Variant type combo default chess var chess var atomic', 'uciok'],
           setoption: ruby('$variant = line.split.last.sub("chess", "standard")'),
           position: ruby(POSITION), go: ruby(SEARCH))
  end
end
