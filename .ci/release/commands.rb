# frozen_string_literal: true

require 'optparse'
require 'stringio'

module Release
  # The loaded gem's commands and their options, with each spelling that reaches an option.
  class Commands
    def initialize
      @parsers = {}
      PGN::CLI::COMMANDS.each_key { |name| collect([name]) }
    end

    # @return [Hash{String => Array<String>}] the long options of each command
    def options = @parsers.transform_values { |parser| parser.top.long.keys }

    # @return [Hash{String => Array<String>}] what is true of each command and option
    def facts
      top = %w[--help -h help --version -v version].select { |word| run([word]).first.zero? }
      @parsers.each_with_object({ 'pgn2' => top }) do |(command, parser), facts|
        meanings = meanings(parser)
        parser.top.long.each do |name, switch|
          facts["pgn2 #{command} --#{name}"] = [*argument(switch), *meanings[switch]]
        end
      end
    end

    private

    def run(words)
      output = StringIO.new
      [PGN::CLI.run(words, stdin: StringIO.new, stdout: output, stderr: StringIO.new), output.string]
    end

    # A command's parser is the one that writes its help. Without one, the help lists further commands.
    def collect(words)
      parser = nil
      trace = TracePoint.new(:call) { |call| parser = call.self if call.self.is_a?(OptionParser) }
      status, help = trace.enable { run([*words, '--help']) }
      return unless status.zero?
      return @parsers[words.join(' ')] = parser if parser

      help.scan(/^  (\w+)  /) { |(action)| collect([*words, action]) }
    end

    def argument(switch)
      choices = switch.pattern.is_a?(Hash) ? switch.pattern.keys : []
      [switch.class.name[/\w+\z/], *choices.map { "takes #{_1}" }]
    end

    # Parses each spelling for real, and stops at the switch that it reaches.
    def meanings(parser)
      parser.top.long.each_value { |switch| switch.define_singleton_method(:parse) { |*| throw :switch, self } }
      words = [*parser.top.long.keys.flat_map { abbreviations(_1) }.uniq, *[*'a'..'z', *'A'..'Z'].map { "-#{_1}" }]
      words.group_by do |word|
        catch(:switch) { parser.parse([word]) }
      rescue OptionParser::ParseError
        nil
      end
    end

    # OptionParser completes each word of a name, so `--m-d` is `--max-depth`.
    def abbreviations(name)
      (1..name.size).flat_map { |size| ["--#{name[0, size]}", "--#{name.split('-').map { _1[0, size] }.join('-')}"] }
    end
  end
end
