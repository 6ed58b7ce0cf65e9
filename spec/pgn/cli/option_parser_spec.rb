# frozen_string_literal: true

require 'pgn/cli'
require 'pgn/cli/count'

RSpec.describe 'an abbreviated option' do
  # `pgn2 count`, with two options that no release has had.
  def count(*words)
    command = Class.new(PGN::CLI::Count) do
      define_method(:own_options) do |parser|
        %w[--lighter --zebra].each { |option| parser.on(option) { stdout.puts option } }
      end
    end
    output = StringIO.new
    command.new('count', stdin: StringIO.new("1. e4 *\n\n1. d4 *"), stdout: output, stderr: output).run(words)
    output.string
  end

  it 'keeps its meaning beside a new option' do
    expect([%w[--l 1], %w[--li=1], %w[--LI 1], %w[-l 1], %w[-l1]].map { count(*_1) }).to all(eq("1\n"))
  end

  it 'reaches a new option where no old one fits' do
    expect([count('--lig'), count('--z'), count('-z')]).to eq(%W[--lighter\n2\n --zebra\n2\n --zebra\n2\n])
  end

  it 'stays ambiguous between old options' do
    expect { count('--m', '1') }.to raise_error(PGN::CLI::UsageError, /ambiguous option: --m/)
  end

  it 'leaves -- to end the options' do
    expect(pgn2('uci', '--')).to have_attributes(status: 0, stdout: '')
  end
end
