# frozen_string_literal: true

require 'timeout'

RSpec.describe 'EnginePool' do
  def run_job(job)
    Timeout.timeout(10) { PGN.const_get(:EnginePool).open(2, [], ->(_) {}) { |pool| pool.add(&job) } }
  end

  it "raises any exception of a worker's job" do
    expect { run_job(-> { raise SecurityError, 'refused' }) }.to raise_error(SecurityError, 'refused')
  end

  it 'raises when a worker is killed' do
    expect { run_job(-> { Thread.exit }) }.to raise_error(PGN::EngineError, /thread was killed/)
  end
end
