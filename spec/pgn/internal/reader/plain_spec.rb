# frozen_string_literal: true

require 'open3'

RSpec.describe 'reading with the accelerators off', :corpus do
  script = <<~RUBY
    require 'digest'
    require 'json'
    require 'stringio'
    cases = Dir[File.join(ARGV[0], 'inputs*.jsonl')].flat_map { File.readlines(_1) }
    texts = Dir[File.join(ARGV[0], '**/*.pgn')].map { File.binread(_1) } +
            cases.map { JSON.parse(_1)['input_b64'].unpack1('m') }
    texts.each do |text|
      handlers = %i[on_error on_warning].to_h { [_1, ->(problem) { puts problem.message }] }
      PGN.parse(text, validate: true, **handlers).each { puts Digest::MD5.hexdigest(_1.to_pgn + _1.location.inspect) }
      puts PGN.count(StringIO.new(text), **handlers), PGN.check(StringIO.new(text), **handlers).games
    end
  RUBY

  it 'gives the same games, errors and warnings for the whole corpus' do
    accelerated, plain = [nil, '1'].map do |switch|
      Open3.capture2e({ 'PGN2_PLAIN' => switch }, RbConfig.ruby, '-I', File.join(CommandLine::ROOT, 'lib'), '-rpgn',
                      '-e', script, Corpus::FOLDER)
    end
    expect([accelerated.last, plain.last]).to all(be_success)
    expect(accelerated.first.lines.size).to be > 1500
    expect(plain.first).to eq(accelerated.first)
  end
end
