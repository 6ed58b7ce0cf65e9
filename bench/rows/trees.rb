# frozen_string_literal: true

Bench.row 'Read and PGN.merge, twic', peer: 'python-chess', target: 10 do
  input = corpus('games/twic.pgn')
  python = python_peer('trees')
  ours { PGN.merge(PGN.foreach(input)) }
  theirs { self_timed(run(python, 'merge', input)) }
  compare_by { |tree| tree.is_a?(String) ? tree : tree.lines.map { |line| line.uci_moves.join(' ') }.join(',') }
end

Bench.row 'Every clock and eval, lichess', peer: 'python-chess' do
  input = corpus('games/lichess.pgn')
  python = python_peer('trees')
  ours do
    PGN.foreach(input).flat_map do |game|
      game.root.main_line.map { |node| [node.clock, (score = node.eval)&.cp, score&.mate].join(',') }
    end.join(' ')
  end
  theirs { self_timed(run(python, 'annotations', input)) }
end

# Linear work takes ten times as long on ten times the input, and quadratic work a hundred.
growth = lambda do |items, &work|
  small, large = [items.first(items.size / 10), items].map do |input|
    Array.new(5) do
      GC.start
      start = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)
      work.call(input)
      Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) - start
    end.min
  end
  large / small
end
plies = %w[Nf3 Nf6 Ng1 Ng8].cycle.first(10_000)

Bench.figure 'PGN.merge, 1,110 games against 111', unit: 'times', under: 15 do
  growth.call(PGN.read(corpus('games/twic.pgn'))) { |games| PGN.merge(games) }
end

Bench.figure 'Node#play, 10,000 plies against 1,000', unit: 'times', under: 15 do
  growth.call(plies) { |moves| moves.inject(PGN::Game.new([]).root, :play) }
end

Bench.figure 'Promote and demote at every fork, 3,000 plies against 300', unit: 'times', under: 20 do
  growth.call(plies.first(3000)) do |moves|
    PGN.parse("1. #{moves.join(' (--) ')} *").first.root.main_line.to_a[...-1].each do |node|
      node.parent[1].promote_to_main.demote
    end
  end
end

Bench.figure 'Every position of a tree, 1,000 deep against 100', unit: 'times', under: 15 do
  growth.call(plies.first(1000)) do |moves|
    PGN.parse("1. #{moves.join(' -- (')}#{')' * (moves.size - 1)} *").first.root.each_node(&:position)
  end
end

Bench.figure 'Game#push, 10,000 plies against 1,000', unit: 'times', under: 15 do
  growth.call(plies) { |moves| moves.inject(PGN::Game.new([]), :push) }
end
