# frozen_string_literal: true

# Writes and reads Polyglot records straight from the format's description.
module Books
  LAYOUT = 'Q>nnN'
  START_KEY = 0x463b96181691fc9c
  AFTER_E4_KEY = 0x823c9b50fd114196

  def self.included(group)
    group.around { |example| Dir.mktmpdir { |folder| Dir.chdir(folder) { example.run } } }
  end

  def code(uci)
    from, to = uci.scan(/[a-h][1-8]/).map { |name| name[0].ord - 97 + (8 * (name[1].to_i - 1)) }
    (' nbrq'.index(uci[4] || ' ') << 12) | (from << 6) | to
  end

  # Each record is a key, a move, a weight and perhaps a learn value.
  def write_book(path, *records)
    sorted = records.sort_by.with_index { |(key), place| [key, place] }
    File.binwrite(path, sorted.map { |key, uci, weight, learn| [key, code(uci), weight, learn || 0].pack(LAYOUT) }.join)
    path
  end

  def records(path) = File.binread(path).scan(/.{16}/mn).map { |bytes| bytes.unpack(LAYOUT) }

  def after(*moves) = moves.reduce(PGN::Position.start) { |position, move| position.move(move) }

  # @return [Array<Array(String, Integer)>] the SAN and weight of each entry
  def weights(path, position = after)
    PGN::Polyglot::Book.open(path) { |book| book.entries(position).map { |entry| [entry.san, entry.weight] } }
  end
end
