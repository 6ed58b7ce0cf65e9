# frozen_string_literal: true

require 'digest/sha2'

module PGN
  class Engine
    class Annotator
      # What runs have added to a game, kept in its tags so that a later run can tell it from a person's work.
      #
      # Each addition is a short hash of its content and its position. Whatever a person changes no longer matches,
      # and so becomes theirs.
      class Record
        TAG = 'AnnotatorRecord'
        TAGS = /\A#{TAG}\d*\z/
        DIGITS = 6
        # A line of PGN may hold 255 characters, so a long record goes on in `AnnotatorRecord2`.
        HASHES_PER_TAG = 32

        # @return [Record, nil]
        def self.read(tags)
          values = tags.filter_map { |name, value| value.to_s if TAGS.match?(name) }
          new(values.flat_map(&:split)) unless values.empty?
        end

        def initialize(hashes = [])
          @hashes = hashes.to_h { |hash| [hash, true] }
        end

        def include?(fact) = @hashes.key?(hash_of(fact))

        def add(fact) = @hashes[hash_of(fact)] = true

        # @return [Boolean] whether it was there
        def delete(fact) = @hashes.delete(hash_of(fact)) || false

        def write(tags)
          tags.delete_if { |name, _| TAGS.match?(name) }
          @hashes.keys.sort.each_slice(HASHES_PER_TAG).with_index(1) do |hashes, number|
            tags["#{TAG}#{number if number > 1}"] = hashes.join(' ')
          end
        end

        private

        def hash_of(fact) = (Digest::SHA256.hexdigest(fact).to_i(16) % (36**DIGITS)).to_s(36).rjust(DIGITS, '0')
      end
    end
  end
end
