# frozen_string_literal: true

module PGN
  # `to_json` for a class that has `as_json`.
  module JSONForm
    # Loads `json` on first use.
    # @return [String] the JSON of `as_json`
    def to_json(*state)
      require 'json' unless defined?(::JSON.generate)
      as_json.to_json(*state)
    end
  end
  private_constant :JSONForm
end
