# frozen_string_literal: true

# Short ways to write a game tree and to look at one.
module Trees
  def game_from(movetext) = PGN.parse("#{movetext} *").first

  def movetext(game) = game.to_pgn.lines.last.strip.delete_suffix('*').strip

  def node_at(game, path) = path.split.inject(game.root) { |node, move| node.child(move) }

  # Knights out and back, for as long as needed.
  def shuffling(plies) = %w[Nf3 Nf6 Ng1 Ng8].cycle.first(plies)

  # A game with `depth` variations, each inside the one before.
  def nested_game(depth)
    lines = shuffling(depth + 1).map.with_index do |move, ply|
      [*move, ply.even? ? 'a6' : 'a3'].map { |notation| PGN::MoveText.new(notation) }
    end
    lines.each_cons(2) { |outer, inner| outer.last.variations << inner }
    PGN::Game.new(lines.first)
  end
end
