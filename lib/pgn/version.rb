# frozen_string_literal: true

module PGN
  VERSION = '3.0.0'
end
