# frozen_string_literal: true

require 'ripper'

module Examples
  # A block of Ruby, in which `# => value` claims the `inspect` of the statement before it.
  class RubyBlock
    # The top level, as in a user's script, but without the runner's own variables.
    PAGE_BINDING = RubyVM::InstructionSequence.compile('binding').eval
    UNFINISHED = /(?:[,.\\=+]|&&|\|\|)\s*\z/

    class << self
      # The block that is running, for its code to call back.
      attr_accessor :current
    end

    def initialize(code, path, first_line)
      @lines = code.lines(chomp: true)
      @path = path
      @first_line = first_line
      @claims = {}
      @checked = []
    end

    def run
      take_claims
      RubyBlock.current = self
      PAGE_BINDING.eval(checking_code, @path, @first_line)
      missed = (@claims.keys - @checked).first
      raise Mismatch, "#{@path}:#{@first_line + missed}: this line never ran" if missed
    end

    def check(index, value)
      @checked << index
      return value if shows?(value.inspect, @claims[index])

      raise Mismatch, "#{@path}:#{@first_line + index}: the page says #{@claims[index]}, but it is #{value.inspect}"
    end

    private

    # Rubies differ in how they show a Hash, so a claim may use either spelling.
    def shows?(shown, claim)
      shown == claim || (claim.match?(/\A\[*\{/) && shown == RubyVM::InstructionSequence.compile(claim).eval.inspect)
    rescue StandardError, SyntaxError
      false
    end

    # Strips every comment, and files each claim under the line where its statement ends.
    def take_claims
      Ripper.lex(@lines.join("\n")).each do |(line, column), kind, text|
        next unless kind == :on_comment

        index = line - 1
        @lines[index] = @lines[index].byteslice(0, column)
        next unless text.start_with?('# =>')

        index -= 1 while index.positive? && @lines[index].strip.empty?
        @claims[index] = text.delete_prefix('# =>').strip
      end
    end

    def checking_code
      code = @lines.dup
      @claims.each_key do |last|
        first = statement_start(last)
        code[first] = "Examples::RubyBlock.current.check(#{last}, (#{code[first]}"
        code[last] = "#{code[last]}))"
      end
      code.join("\n")
    end

    def statement_start(last)
      start = last.downto(0).find do |first|
        (first.zero? || !UNFINISHED.match?(@lines[first - 1])) && Ripper.sexp(@lines[first..last].join("\n"))
      end
      start or raise Mismatch, "#{@path}:#{@first_line + last}: no statement ends on this line"
    end
  end
end
