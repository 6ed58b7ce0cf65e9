# frozen_string_literal: true

module PGN
  module CLI
    # The options that choose games, which make one {Query}, and what a command says about the choice afterwards.
    module Choosing
      CRITERIA = Criteria::TABLE.transform_values { |_, argument, help| [(argument unless argument.empty?), *help] }
                                .freeze
      REPEATABLE = CRITERIA.keys.select { |name| %i[all files].include?(Criteria.kind(name)) }.freeze
      GROUPS = { where: 'Choosing games (a game must meet all, and an unknown value meets none)',
                 unique: 'Then, of the chosen games' }.freeze

      private

      def choosing_options(parser)
        criteria_options.each do |name, (argument, *help)|
          parser.group(GROUPS[name]) if GROUPS.key?(name)
          parser.on([flag(name), *argument].join(' '), *help) { |value| add_criterion(name, value) }
        end
      end

      def criteria_options = CRITERIA

      def criteria = @criteria ||= {}

      def choosing? = !criteria.empty?

      def query = @query ||= Query.new(**criteria)

      def add_criterion(name, value)
        return (criteria[name] ||= []) << value if REPEATABLE.include?(name)
        return add_tag(Text.utf8(value)) if name == :tag

        value = whole_number(value, flag(name)) if Criteria.kind(name) == :number
        set_once(criteria, name, value, flag(name))
      end

      def add_tag(text)
        name, value = text.split('=', 2)
        raise UsageError, "--tag takes NAME=VALUE, not '#{text}'" unless value

        tags = criteria[:tag] ||= {}
        set_once(tags, tags.keys.find { |known| known.casecmp?(name) } || name, value, "--tag #{name}")
      end

      # Letting the last one win would drop a criterion without a word.
      def set_once(settings, name, value, label)
        raise UsageError, "#{label} is given twice" if settings.fetch(name, value) != value

        settings[name] = value
      end

      # The table of names is at hand, so this need not wait for the games.
      def mention_unknown_openings
        return unless choosing?

        query.native.unknown_openings.each { |name, nearest| stderr.puts unmatched('opening', name, nearest) }
      end

      # Also refuses to empty an input, which is most likely a slip.
      def mention_choice
        return unless @outcome

        @outcome.variants_left_out(query, '--variant')&.then { |message| mention(message) }
        return unless choosing?

        @progress.clear
        @outcome.unmatched_names.each { |name, nearest| stderr.puts unmatched('player', name, nearest) }
        @outcome.unmatched_tags.each { |name| stderr.puts "pgn2: no game has a tag named #{quoted(name)}." }
        @destination.check_count(@outcome.chosen)
        mention_duplicates(@outcome.duplicates)
      end

      def mention_duplicates(count)
        return unless output_format == :pgn && count.positive?

        stderr.puts "pgn2: dropped #{count} #{count == 1 ? 'duplicate' : 'duplicates'}."
      end

      def unmatched(owner, name, nearest)
        hint = " The nearest: #{nearest.map { quoted(_1) }.join(', ')}." unless nearest.empty?
        "pgn2: no #{owner}'s name matches #{quoted(name)}.#{hint}"
      end

      # A name must not be able to steer the terminal.
      def quoted(name) = "'#{name.gsub(/[[:cntrl:]]/, '?')}'"
    end
    private_constant :Choosing
  end
end
