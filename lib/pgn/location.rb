# frozen_string_literal: true

module PGN
  # Where a game was read. `path` is `nil` for a string or a pipe, and `line` for a database.
  Location = Struct.new(:path, :line, :game_number) do
    def to_s = "#{[path, line].compact.join(':')}: game #{game_number}"
  end
end
