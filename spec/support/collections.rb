# frozen_string_literal: true

# Seeded games as untidy as real collections, which often transpose, and seeded questions about them.
class RandomCollection
  OPENING = %w[e4 e5 Nf3 Nc6 Nf6 Ng1 Ng8 d4 d5 exd5 Bc4 Bc5 O-O Ke2 Ke7 Ke1 Ke8].freeze
  STARTS = [
    { FEN: '4k3/P6p/8/3pP3/8/8/p6P/R3K2R w KQ d6 0 30' },
    { FEN: 'r3k2r/pppq1ppp/8/3pP3/8/8/PPPQ1PPP/R3K2R w KQkq d6 0 12' },
    { FEN: 'nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/NRKBBQRN w GBgb - 0 1', Variant: 'Chess960' },
    { Variant: 'Chess960' }, { Variant: 'Crazyhouse' }, { Variant: 'Atomic' }, { Variant: 'KOTH' }
  ].freeze
  PLAYERS = ['Hübner, R', 'Hubner,Robert', 'Carlsen,M', "O'Kelly, A", 'So, W', 'a \"quoted\" name', '?', ''].freeze
  TAGS = {
    Event: ['Open', 'World Blitz', '?'], White: PLAYERS, Black: PLAYERS, ECO: ['C50', 'b90a', '?'],
    Date: ['1999.05.01', '2004.??.??', '????.??.??', '2010.12.31'], UTCDate: [nil, nil, '2004.03.04'],
    WhiteElo: ['2700', '2400', '0', '', ' 2550 ', '99999'], BlackElo: %w[2650 1800 -], Round: %w[1 2.10 ?],
    TimeControl: ['180+2', '-', '5400'], whiteelo: [*[nil] * 30, '2000'], Annotator: [nil, 'Tal']
  }.freeze
  COMMENTS = ['{ a plan }', '{ [%eval 1.5] [%clk 0:00:20] }', '{ [%eval -3] }', '$1', '( -- )'].freeze
  TESTS = ['WhiteElo >= 2500', 'Date < "2005"', 'Result = "1-0"', 'Event ~ "blitz"', 'player "hubner"', 'plies < 9',
           'speed = "blitz"', 'comment ~ "plan"', 'position(eval > 100)', 'final(clock < 30)', 'position(Nf3 and pe5)',
           'position(repetitions >= 2)', 'position(castled next check)', 'position(enpassant or promoted)',
           'final(#[Aa] < 20)', 'position(move "exd5")', 'opening ~ "knight"', 'eco = "C50"', 'Extra60 = "x"',
           'Round = 1', 'position(stalemate or captured q)'].freeze

  attr_reader :positions

  def initialize(seed)
    @random = Random.new(seed)
    @positions = [PGN::Position.start]
    @written = []
  end

  def games(count) = Array.new(count) { one_in(15) && @written.any? ? pick(@written) : (@written << game).last }.join

  def query
    choices = { where: -> { expression(2) }, fen: -> { fen }, material: -> { material }, invert: -> { true },
                **of_tags, **of_inputs }
    query = choices.to_a.sample(@random.rand(4), random: @random).to_h.transform_values(&:call)
    query.slice(:where, :fen, :player, :min_elo).empty? ? query.except(:invert) : query
  end

  # Often one of the busiest, and now and then with only its first fields.
  def fen
    position = @positions[(@positions.size * (@random.rand**3)).floor]
    one_in(4) ? position.fen.split.first(1 + @random.rand(3)).join(' ') : position.fen
  end

  private

  def pick(choices) = choices.sample(random: @random)

  def one_in(cases) = @random.rand(cases).zero?

  def of_tags
    { player: -> { pick(['hubner', 'okelly', 'so w', 'quoted', ',']) }, black: -> { 'carlsen' }, min_elo: -> { 2000 },
      variant: -> { pick(%i[standard crazyhouse]) },
      since: -> { pick([2004, '2004.03']) }, result: -> { pick(%w[1-0 *]) }, eco: -> { pick(%w[C B90]) },
      tag: -> { pick([{ 'Annotator' => nil }, { 'White' => /^H/ }, { 'whiteelo' => 2000..2500 }]) } }
  end

  def of_inputs
    { games: -> { [@random.rand(1..40), (@random.rand(1..600)..)] }, limit: -> { @random.rand(60) },
      sample: -> { 20 }, unique: -> { true }, ends: -> { pick(%i[checkmate threefold_repetition]) } }
  end

  def material
    board = pick(@positions).fen.split.first
    [board.delete('^A-Z'), board.delete('^a-z').upcase].shuffle(random: @random).join('v')
  end

  def expression(depth)
    return pick(TESTS) if depth.zero? || one_in(3)

    "#{'not ' if one_in(3)}(#{expression(depth - 1)} #{pick(%w[and or])} #{expression(depth - 1)})"
  end

  def game
    return %([FEN "8/8/8/3Q4/8/8/8/8 w - - 0 1"]\n\n*\n\n).b if one_in(60)

    start = one_in(4) ? pick(STARTS) : {}
    result = pick(%w[1-0 0-1 1/2-1/2 *])
    text = "#{tags(Result: result, **start)}\n#{movetext(start)} #{result unless one_in(20)}\n\n"
    (one_in(10) ? text.encode('Windows-1252') : text).b
  end

  def tags(**fixed)
    tags = TAGS.transform_values { |values| pick(values) unless one_in(12) }
    (1..70).each { |number| tags["Extra#{number}"] = 'x' } if one_in(50)
    tags.merge(fixed).compact.map { |name, value| %([#{name} "#{value}"]\n) }.join
  end

  def movetext(start)
    position = PGN::Game.new([], start.transform_keys(&:to_s)).starting_position
    Array.new(pick([0, 4, 8, 14, 30, 120])) do |ply|
      san = move(position, ply) or next
      comment = pick(COMMENTS) if one_in(25) && !position.in_check?
      @positions << position if one_in(8) && position.variant == :standard
      position = position.move(san)
      [san, *comment]
    end.compact.join(' ')
  end

  def move(position, ply)
    moves = position.legal_moves_san
    return '--' if one_in(150) && moves.any? && !position.in_check?

    usual = ply < 14 ? (OPENING & moves).first(2 + (ply / 2)) : moves.grep(/x|=|O-/)
    pick(usual.empty? || one_in(8) ? moves : usual)
  end
end
