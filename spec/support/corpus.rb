# frozen_string_literal: true

# Real games, books and tables. Specs that need them are tagged `:corpus`.
module Corpus
  FOLDER = ENV.fetch('PGN2_CORPUS') { File.expand_path('../../../shared/corpus', __dir__) }

  def self.present? = File.directory?(File.join(FOLDER, 'games'))

  def corpus(path) = File.join(FOLDER, path)
end

unless Corpus.present?
  message = "No corpus at #{Corpus::FOLDER}: set PGN2_CORPUS to run the specs that need it."
  abort message if ENV['CI']

  warn "Skipping some specs. #{message}"
  RSpec.configure { |config| config.filter_run_excluding :corpus }
end
