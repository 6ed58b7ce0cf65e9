# frozen_string_literal: true

module Reference
  # What is written at one line of the library: the comment above it, and a method's parameters.
  class Source
    PARAMETERS = /\A[^#]*?\bdef [^\s(]+(?<list>\((?:[^()]|\g<list>)*\))/
    # For a method without a `def`, such as an attribute's writer.
    SPELLINGS = { req: '%s', opt: '%s = nil', rest: '*%s', keyreq: '%s:', key: '%s: nil', keyrest: '**%s',
                  block: '&%s' }.freeze
    TAG = /\A# @(?<tag>\w+) ?(?<subject>[^\[]*)(?:\[(?<type>[^\]]*)\])? ?(?<text>.*)/
    LABELS = { 'return' => 'Returns', 'raise' => 'Raises', 'yield' => 'Yields', 'yieldparam' => 'Yields',
               'param' => '', 'option' => '' }.freeze

    # @param location [Array(String, Integer), nil] as `source_location` gives it
    def self.at(location)
      path, line = location
      new(lines_of(path), line || 1)
    end

    # Where a file opens a class or module.
    def self.opening(name, path)
      at([path, lines_of(path).index { _1.match?(/\A(?:class|module) #{name}\b/) }&.succ])
    end

    def self.lines_of(path)
      return [] unless path&.end_with?('.rb') && File.file?(path)

      (@files ||= {})[path] ||= File.readlines(path, chomp: true, encoding: 'UTF-8').map(&:lstrip)
    end

    def initialize(lines, line)
      @above = lines.take([line - 1, 0].max)
      @below = lines.drop(@above.size)
    end

    # @return [Array<String>] its lines, in RDoc's markup
    def comment
      lines = @above.reverse.take_while { _1.start_with?('#') }.reverse.grep_v(/\A# rubocop:/)
      lines.flat_map { untagged(_1) }.map do |line|
        line.gsub(/\{([#.]?[A-Za-z][\w:#.]*[?!=]?)\}/, '\1').gsub(/`([^`]+)`/, '<tt>\1</tt>')
      end
    end

    def parameters(method)
      written = @below.first(8).join(' ')[PARAMETERS, :list] if @below.first&.match?(/\bdef [^\s(]+\(/)
      spelled = method.parameters.map { |kind, name| format(SPELLINGS.fetch(kind), name.to_s[/\w+/] || 'value') }
      written || "(#{spelled.join(', ')})"
    end

    private

    # A YARD tag becomes an item of a list.
    def untagged(line)
      line = line.sub(/\A# @!attribute (?:\[\w+\] )?(\w+)/, '# * +\1+:').sub(/\A#   @return \[(.*?)\]/, '#   (\1)')
      tag = TAG.match(line) or return line
      subject = tag[:tag] == 'option' ? '' : tag[:subject].strip
      words = [LABELS.fetch(tag[:tag]) { "#{_1}:" }, subject, ("(<tt>#{tag[:type]}</tt>)" if tag[:type]), tag[:text]]
      "# * #{words.compact.reject(&:empty?).join(' ')}"
    end
  end
end
