# frozen_string_literal: true

require 'json'

# Small databases, and what the database methods make of them.
module Databases
  def tagged_game(event, movetext = '1. e4 e5 1-0', **tags)
    tags = { Event: event, Site: '?', Round: '1', White: 'White', Black: 'Black',
             Result: movetext.split.last }.merge(tags)
    "#{tags.compact.map { |name, value| %([#{name} "#{value}"]\n) }.join}\n#{movetext}\n\n"
  end

  def filtered(sources, **options) = StringIO.new(''.b).tap { |io| PGN.filter(sources, io, **options) }.string

  def exported(text, **options) = StringIO.new(+'').tap { |io| PGN.export(StringIO.new(text), io, **options) }.string

  def exported_rows(text, **options) = exported(text, to: :jsonl, **options).lines.map { |line| JSON.parse(line) }

  # The events of the games that a query chooses, on which `where:`, `filter` and `count` must agree.
  def chosen(text, **criteria)
    games = PGN.parse(text, where: PGN::Query.new(**criteria))
    expect(events(PGN.parse(filtered(StringIO.new(text), **criteria)))).to eq(events(games))
    expect(PGN.count(StringIO.new(text), **criteria)).to eq(games.size)
    events(games)
  end

  # Gives each example an empty `folder`, and `file(name, content)` to fill it.
  module Folder
    def self.included(group)
      group.around { |example| Dir.mktmpdir { |folder| (@folder = folder) && example.run } }
    end

    attr_reader :folder

    def file(name, content = nil) = File.join(folder, name).tap { |path| File.binwrite(path, content) if content }
  end
end

RSpec.configure { |config| config.include Databases }
