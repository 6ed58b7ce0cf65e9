# frozen_string_literal: true

require 'open3'

# Each runs in a new Ruby, in which nothing has been loaded on first use.
RSpec.describe 'Ractors' do
  def run(script)
    prelude = 'Warning[:experimental] = false; def value(one) = one.respond_to?(:value) ? one.value : one.take'
    library = File.expand_path('../../../lib', __dir__)
    output, = Open3.capture2e(RbConfig.ruby, '-w', '-I', library, '-rpgn', '-e', prelude, '-e', script, Games::SAMPLES)
    output
  end

  it 'gives the answers of the main Ractor, in several at once' do
    expect(run(<<~RUBY)).to eq("[true, true, true]\n")
      def work(path)
        games = PGN.read(path)
        game = games.first
        position = game.current_position.dup.tap { _1.halfmove = 3 }
        node = PGN::Game.new(tags: { 'TimeControl' => '60' }).root.play([{ from: 'e2', to: 'e4' }, 'e5'])
        node.arrows = 'g1f3'
        node.eval = PGN::Score.new(cp: 20)
        [games.map(&:fen_list), game.to_pgn(format: :export), game.to_json, game.to_html, game.status,
         PGN.merge(games.first(3)).to_s, Marshal.load(Marshal.dump(node)).game.to_s, node.game.time_control.seconds,
         position.legal_moves, position.inspect, position.to_svg, position.to_fen.to_s, PGN::Position.start.perft(3),
         PGN::EPD.new("\#{position.key} id \\"x\\";").to_s, PGN.count(path), PGN.read(path, where: { 'White' => /a/ }).size,
         PGN.parse("{ \\xE9 } 1. e4 *", 'ISO-8859-2').first.comment, (PGN.parse('1. e4 (') rescue $!.message),
         PGN::Game.new(%w[Nf3 Nf6 Ng1 Ng8] * 120).to_pgn, PGN.write(File::NULL, games), node.to_svg,
         node.to_png(size: 40), node.game.to_gif(size: 40), game.to_html(quiz: true)]
      end
      answers = Array.new(3) { Ractor.new(ARGV[0]) { work(_1) } }.map { value(_1) }
      p answers.map { _1 == work(ARGV[0]) }
    RUBY
  end

  it 'shares a frozen game and a frozen position' do
    expect(run(<<~RUBY)).to eq(%(["e5", 29, 20]\n))
      shared = Ractor.make_shareable([PGN.parse('1. e4 e5 *').first, PGN::Position.start])
      p value(Ractor.new(*shared, name: 'reader') { |game, start|
        [game.root.last.san, game.current_position.legal_moves.size, start.legal_moves.size]
      })
    RUBY
  end

  it 'has no constant that a Ractor could not read, outside engines' do
    expect(run(<<~'RUBY')).to eq('')
      value(Ractor.new { 1 })
      Dir[File.join($LOAD_PATH.first, '**/*.rb')].grep_v(%r{/pgn/cli\b}).then do |files|
        names = files.flat_map { File.read(_1, encoding: 'UTF-8').scan(/^ *(?:([A-Z]\w*) =|autoload :(\w+))/) }
        names = names.flatten.compact.uniq
        ObjectSpace.each_object(Module).select { Module.instance_method(:name).bind_call(_1)&.start_with?('PGN') }
                   .product(names).each do |owner, name|
          next if name == 'CLI' || owner.name.match?(/Engine|Match/) || !owner.const_defined?(name, false)

          puts "#{owner}::#{name}" if owner.autoload?(name) || !Ractor.shareable?(owner.class_eval(name))
        end
      end
    RUBY
  end
end
