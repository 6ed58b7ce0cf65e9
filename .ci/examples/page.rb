# frozen_string_literal: true

require 'fileutils'
require 'timeout'
require 'tmpdir'
require_relative 'console_block'
require_relative 'ruby_block'

# Runs the examples of the manual.
module Examples
  ROOT = File.expand_path('../..', __dir__)

  # An example that did not do what its page says. It is no StandardError, lest the example rescue it.
  Mismatch = Class.new(ScriptError)

  # A Markdown file, whose blocks run from top to bottom in a process and a folder of their own.
  class Page
    FENCE = /^(?<indent> *)(?<ticks>`{3,})(?<language>\w*).*\n(?<code>(?:.*\n)*?) *\k<ticks> *$/
    KINDS = { 'ruby' => RubyBlock, 'console' => ConsoleBlock }.freeze
    PATIENCE = 300

    def initialize(path)
      @path = File.expand_path(path)
    end

    def passes?
      Dir.mktmpdir do |folder|
        furnish(folder)
        Process.wait2(fork { run_in(folder) }).last.success?
      end
    end

    private

    def blocks
      File.read(@path, encoding: 'UTF-8').enum_for(:scan, FENCE).filter_map do
        fence = Regexp.last_match
        code = fence[:code].gsub(/^#{fence[:indent]}/, '')
        KINDS[fence[:language]]&.new(code, @path, fence.pre_match.count("\n") + 2)
      end
    end

    def furnish(folder)
      FileUtils.mkdir(["#{folder}/data", "#{folder}/bin"])
      FileUtils.cp_r("#{ROOT}/data/samples", "#{folder}/data")
      FileUtils.ln_s("#{ROOT}/exe/pgn2", "#{folder}/bin/pgn2")
    end

    def run_in(folder)
      Dir.chdir(folder)
      ENV['PATH'] = "#{folder}/bin:#{ENV.fetch('PATH')}:/usr/games"
      ENV['RUBYLIB'] = ["#{ROOT}/lib", *ENV.fetch('RUBYLIB', nil)].join(':')
      $LOAD_PATH.unshift("#{ROOT}/lib")
      require 'pgn'
      $stdin.reopen(File::NULL)
      $stdout.reopen(File::NULL)
      Timeout.timeout(PATIENCE) { blocks.each(&:run) }
    rescue Mismatch => e
      abort e.message
    rescue StandardError, ScriptError, SystemExit => e
      place = e.backtrace.find { |frame| frame.start_with?(@path) } || @path
      abort "#{place}: #{e.class}: #{e.message}"
    end
  end
end
