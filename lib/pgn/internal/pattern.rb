# frozen_string_literal: true

module PGN
  # What `deconstruct_keys` gives: only what the pattern asks for, since some answers take a replay.
  module Pattern
    # @param questions [Hash{Symbol => Symbol}] each key with its method
    # @return [Hash{Symbol => Object}] without the keys that an illegal move or position leaves unanswered
    def self.answers(subject, questions, keys)
      (keys ? questions.slice(*keys) : questions).each_with_object({}) do |(key, question), found|
        found[key] = subject.public_send(question)
      rescue IllegalMoveError, InvalidPositionError
        next
      end
    end
  end
  private_constant :Pattern
end
