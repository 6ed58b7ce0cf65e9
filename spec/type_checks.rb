# frozen_string_literal: true

# Required before the gem, this checks each call that the specs make against sig/.
ENV['RBS_TEST_TARGET'] = 'PGN::*'
ENV['RBS_TEST_OPT'] ||= '-I sig'
ENV['RBS_TEST_LOGLEVEL'] = 'error'
ENV['RBS_TEST_DOUBLE_SUITE'] = 'rspec'
require 'rbs/test/setup'

# RBS runs an Enumerator to see what it yields, which would use up a stream before the caller reads it.
module UntouchedEnumerators
  def value(object, type)
    return super unless type.is_a?(RBS::Types::ClassInstance) && type.name.to_s == '::Enumerator'

    object.is_a?(Enumerator)
  end
end
RBS::Test::TypeCheck.prepend(UntouchedEnumerators)

require 'spec_helper'
