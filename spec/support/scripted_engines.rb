# frozen_string_literal: true

require 'fileutils'

# Small programs that misbehave on purpose, as real engines will not on demand.
#
# Each maps the first word of a command to the lines that it prints, or to `ruby('code')` that it runs.
module ScriptedEngines
  Code = Struct.new(:source)

  UCI = {
    uci: ['id name Script', 'option name Hash type spin default 16 min 1 max 64',
          'option name Book File type string default <empty>', 'uciok'],
    isready: 'readyok', go: ['info depth 1 score cp 7 pv e2e4', 'bestmove e2e4'], quit: Code.new('exit')
  }.freeze

  XBOARD = {
    protover: 'feature myname="Script" ping=1 setboard=1 usermove=1 done=1',
    ping: Code.new('puts line.sub("ping", "pong")'), go: ['1 7 0 20 e2e4', 'move e2e4'], quit: Code.new('exit')
  }.freeze

  def self.included(group)
    group.let(:folder) { Dir.mktmpdir }
    group.after { FileUtils.remove_entry(folder) }
  end

  def ruby(source) = Code.new(source)

  # @param ending [String] the code that runs at the end of its input
  # @return [Array<String>] the command
  def script(base = UCI, ending: '', **replies)
    branches = base.merge(replies).compact.map do |word, reply|
      "when #{word.to_s.dump} then #{reply.is_a?(Code) ? reply.source : "puts #{Array(reply).map(&:b).inspect}"}"
    end
    path = File.join(folder, "engine#{Dir.children(folder).size}.rb")
    File.write(path, <<~RUBY)
      $stdout.sync = true
      File.write(#{File.join(folder, 'pids').dump}, "\#{Process.pid}\n", mode: 'a')
      while (line = $stdin.gets)
        File.write(#{File.join(folder, 'heard').dump}, line, mode: 'a')
        case line.split.first
        #{branches.join("\n")}
        end
      end
      #{ending}
    RUBY
    [RbConfig.ruby, '--disable-gems', '--disable-rubyopt', path]
  end

  def with_uci(timeout: 10, **replies, &block) = PGN::Engine.open(script(**replies), timeout:, &block)

  def with_xboard(timeout: 10, **replies, &block)
    PGN::Engine.open(script(XBOARD, **replies), protocol: :xboard, timeout:, &block)
  end

  # The commands that the scripts have received.
  def heard = File.readlines(File.join(folder, 'heard'), chomp: true, encoding: 'UTF-8')

  # The processes of the scripts that are still running. One that only waits for init to reap it is not.
  def survivors
    pids = File.readlines(File.join(folder, 'pids'), chomp: true)
    eventually { pids.none? { |pid| running?(pid) } }
    pids.select { |pid| running?(pid) }
  end

  def eventually = 200.times.any? { yield || (sleep(0.05) && false) }

  def running?(pid)
    Process.kill(0, Integer(pid))
    !File.exist?('/proc/self') || File.read("/proc/#{pid}/status").then do |status|
      !status.match?(/^State:\s+Z/) || status.match?(/^PPid:\s+#{Process.pid}$/)
    end
  rescue Errno::ESRCH, Errno::ENOENT
    false
  end
end
