# frozen_string_literal: true

# Required before the gem, this checks each call that the specs make against sig/.
ENV['RBS_TEST_TARGET'] = 'PGN::*'
ENV['RBS_TEST_OPT'] ||= '-I sig'
ENV['RBS_TEST_LOGLEVEL'] = 'error'
ENV['RBS_TEST_DOUBLE_SUITE'] = 'rspec'
require 'rbs/test/setup'
require 'spec_helper'
