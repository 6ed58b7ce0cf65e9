# frozen_string_literal: true

# Runs the `pgn2` command.
module CommandLine
  ROOT = File.expand_path('../..', __dir__)
  # The words that start it as a process of its own, for specs about signals, pipes and terminals.
  PGN2 = [RbConfig.ruby, File.join(ROOT, 'exe/pgn2')].freeze

  Run = Struct.new(:status, :stdout, :stderr)

  def pgn2(*arguments, stdin: '')
    stdout = StringIO.new(+'')
    stderr = StringIO.new(+'')
    status = PGN::CLI.run(arguments, stdin: StringIO.new(stdin), stdout:, stderr:)
    Run.new(status, stdout.string.force_encoding('UTF-8'), stderr.string.force_encoding('UTF-8'))
  end
end
