# frozen_string_literal: true

# One event's figures, worked from the tags of its finished games without any of the gem's code.
class PlainStandings
  POINTS = { '1-0' => 1.0, '1/2-1/2' => 0.5, '0-1' => 0.0 }.freeze

  # @return [Hash{String => PlainStandings}]
  def self.by_event(text)
    games = text.split(/^(?=\[Event )/).map { |game| game.scan(/^\[(\w+) "(.*)"\]/).to_h }
    games.group_by { _1['Event'] }.transform_values { new(_1) }
  end

  def initialize(games)
    sides = games.flat_map do |tags|
      points = POINTS.fetch(tags['Result'])
      [[tags['White'], tags['WhiteElo'], tags['Black'], points],
       [tags['Black'], tags['BlackElo'], tags['White'], 1 - points]]
    end
    @ratings = sides.map { [_1[0], _1[1].to_i] }.select { _1.last.positive? }.to_h
    @results = sides.group_by(&:first).transform_values { |own| own.map { _1.last(2) } }
  end

  def names = @results.keys

  def row(name)
    points, sonneborn_berger, buchholz = order(name)
    { name:, rating: @ratings[name], points:, games: @results[name].size, sonneborn_berger:, buchholz:,
      rank: 1 + names.count { (order(_1) <=> order(name)).positive? } }
  end

  def against(name, other) = @results[name].select { _1.first == other }.map(&:last)

  # FIDE's table is this normal curve to within a few points, except that it ends at 800.
  def performance(name)
    rated = @results[name].select { @ratings[_1.first] }
    return if rated.empty?

    share = (rated.sum(&:last).to_r / rated.size).round(2)
    difference = (-800.0..800.0).bsearch { (1 + Math.erf(_1 / (2000.0 / 7) / Math.sqrt(2))) / 2 >= share } || 800
    rated.sum { @ratings[_1.first] }.fdiv(rated.size) + difference
  end

  private

  def points(name) = @results[name].sum(&:last)

  def order(name)
    (@order ||= {})[name] ||= [points(name), @results[name].sum { |other, earned| earned * points(other) },
                               @results[name].sum { |other, _| points(other) }]
  end
end
