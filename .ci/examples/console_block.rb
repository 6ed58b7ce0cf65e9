# frozen_string_literal: true

require 'open3'

module Examples
  # A terminal session: each `$ command`, then all that it prints. A line of `...` stands for any lines.
  class ConsoleBlock
    def initialize(text, path, first_line)
      @lines = text.lines.each.with_index(first_line).to_a
      @path = path
    end

    def run
      @lines.slice_before { |line, _| line.start_with?('$ ') }.each do |numbered|
        lines = numbered.map(&:first)
        place = "#{@path}:#{numbered.first.last}"
        raise Mismatch, "#{place}: a console block starts with '$ '" unless lines.first.start_with?('$ ')

        command = lines.shift.delete_prefix('$ ')
        command += lines.shift.to_s while command.end_with?("\\\n", "|\n") && lines.any?
        check(command, tidy(lines.join), place)
      end
    end

    private

    # A command may fail only where the page shows its message.
    def check(command, expected, place)
      output, status = Open3.capture2e('bash', '-c', command)
      output = tidy(output.force_encoding('UTF-8').scrub)
      shown = expected.lines.any? { |line| line != "...\n" }
      return if pattern(expected).match?(output) && (status.success? || shown)

      raise Mismatch, "#{place}: #{command}The page says:\n#{expected}It exited #{status.exitstatus} with:\n#{output}"
    end

    def tidy(text) = text.rstrip.lines.map { |line| "#{line.rstrip}\n" }.join

    def pattern(expected)
      /\A#{expected.lines.map { |line| line == "...\n" ? '(?:.*\n)*' : Regexp.escape(line) }.join}\z/
    end
  end
end
