# frozen_string_literal: true

# The formulas of the manual, worked from the text of a game from Lichess without any of the gem's code.
class PlainReview
  # Stands for a mate, so that every score is a number.
  MATE = 1_000_000
  FAULTS = [nil, :inaccuracies, :mistakes, :blunders].freeze

  def initialize(text)
    @scores = [15] + text.scan(/\[%eval (#?)(\S+)\]/).map do |mate, number|
      mate.empty? ? (number.to_r * 100).round : MATE * (number.to_i <=> 0)
    end
    @scores << (@scores.size.odd? ? MATE : -MATE) if text.match?(/[a-h1-8QRBN]#/)
  end

  def sides = [1, -1].map { |sign| side(@scores.map { _1 * sign }, (sign == 1 ? 1 : 2).step(@scores.size - 1, 2).to_a) }

  private

  def win(centipawns) = 50 + (50 * Math.tanh(0.00368208 * centipawns / 2))

  def side(scores, plies)
    capped = scores.map { _1.clamp(-1000, 1000) }
    drops = plies.map { win(capped[_1 - 1]) - win(capped[_1]) }
    { accuracy: accuracy(drops, weights(capped).values_at(*plies)), worst_ply: plies[drops.index(drops.max)],
      average_loss: plies.sum { [capped[_1 - 1] - capped[_1], 0].max }.fdiv(plies.size), **faults(scores, plies) }
  end

  def faults(scores, plies) = FAULTS.compact.to_h { |kind| [kind, plies.count { fault(*scores[_1 - 1, 2]) == kind }] }

  def weights(capped)
    length = ((capped.size - 1) / 10).clamp(2, 8)
    windows = capped.map { win(_1) }.each_cons(length).to_a
    (([windows.first] * (length - 1)) + windows).map do |window|
      Math.sqrt(((window.sum { _1 * _1 } / length) - ((window.sum / length)**2)).abs).clamp(0.5, 12)
    end
  end

  def accuracy(drops, weights)
    each = drops.map { ((103.1668 * Math.exp(-0.043544 * _1)) - 2.1669).clamp(0, 100) }
    ((each.zip(weights).sum { _1.reduce(:*) } / weights.sum) + (each.size / each.sum { 1.0 / [_1, 1].max })) / 2
  end

  def fault(before, after)
    return if before == -MATE || after == MATE
    return FAULTS[3 - [before < -700, before < -999].count(true)] if after == -MATE
    return FAULTS[3 - [after > 700, after > 999].count(true)] if before == MATE

    FAULTS[((win(before) - win(after)) / 5).floor.clamp(0, 3)]
  end
end
