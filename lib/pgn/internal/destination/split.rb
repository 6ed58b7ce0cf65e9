# frozen_string_literal: true

module PGN
  class Destination
    # A file for each value of a tag, or for each run of games, named by a pattern such as `folder/{}.pgn`.
    #
    # The games wait in a scratch file. At the end each part goes through a {Destination} of its own.
    class Split
      PLACE = '{}'

      # Takes whole games.
      class Dealer < Writer
        # @return [String, nil] the tag that it goes by
        attr_reader :tag

        def initialize(splitter, tag)
          super() { |games| splitter.add(games) }
          @splitter = splitter
          @tag = tag
        end

        # Leaves that tag out of the games, which must be in export format.
        def drop_tag = @splitter.drop_tag
      end

      # @return [String] the pattern
      attr_reader :target

      # Takes the keywords of {Destination.for}.
      # @param on_slip [#call] takes the message that no game has the tag
      def initialize(pattern, format, split_by: nil, split_every: nil, append: false, inputs: [], also_read: [],
                     on_slip: Kernel.method(:warn), **)
        raise InvalidArgumentError, 'split by a tag or by a number of games, not both' if split_by && split_every
        raise InvalidArgumentError, "only games can be split, not #{Names.noun(format)}" unless format == :pgn

        @tag = Criteria.tag_name(Text.utf8(split_by.to_s)) if split_by
        @every = split_every ? Arguments.at_least(1, split_every, 'the number of games in a file') : 1
        @append = append
        @on_slip = on_slip
        @kept = append ? inputs : inputs + also_read
        read_pattern(pattern)
      end

      def replaces? = true

      def replaces_input? = false

      def check_warning(_warning) = nil

      def check_count(_games) = nil

      def same_file?(other) = other.equal?(target)

      # Yields something to write whole games to. The files change only if the block ends normally.
      def open(drafts = nil, &)
        return AtomicFile::Drafts.open { |own| self.open(own, &) } unless drafts

        drafts.make_folder(@folder)
        splitter = Native::Splitter.new(@folder, @tag, [@every, 2**62].min)
        yield(Dealer.new(splitter, @tag)).tap { write_parts(splitter, drafts) }
      ensure
        splitter&.close
      end

      private

      def read_pattern(pattern)
        @target = Reader::Input.path?(pattern) ? Lookup.path(pattern) : ''
        @folder, name = File.split(@target.b)
        @before, @after, *more = name.split(PLACE, -1)
        if @after.nil? || more.any? || @folder.include?(PLACE)
          raise InvalidArgumentError,
                "splitting needs an output with one #{PLACE} in the file's name, such as 'folder/#{PLACE}.pgn'"
        end
        Names.check(@target, :pgn)
      end

      def write_parts(splitter, drafts)
        paths = stems(splitter).map { |stem| File.join(@folder, @before + stem.b + @after) }
        check(paths)
        @on_slip.call("pgn2: no game has the tag #{@tag} to split by.") if @tag && paths.any? && !splitter.values?
        paths.each_with_index do |path, part|
          Destination.new(path, :pgn, append: @append).open(drafts) do |io|
            while (text = splitter.take(part))
              Writer.hand_over(text, io)
            end
          end
        end
      end

      def stems(splitter)
        present = Dir.children(@folder, encoding: Encoding::BINARY)
        return numbers(splitter.size, present) unless @tag

        splitter.stems(Text.utf8(@before), Text.utf8(@after), present.map { Text.utf8(_1) })
      end

      # All have the same width, so that their names sort in order.
      def numbers(count, present)
        earlier = @append ? present.filter_map { |name| number_in(name) } : []
        first = (earlier.map(&:to_i).max || 0) + 1
        numbers = (first...first + count).map(&:to_s)
        width = [*earlier, *numbers.last].map(&:size).max
        numbers.map { |number| number.rjust(width, '0') }
      end

      def number_in(name)
        return unless name.start_with?(@before) && name.end_with?(@after)

        name.delete_prefix(@before).delete_suffix(@after)[/\A\d+\z/]
      end

      def check(paths)
        kept = @kept.to_h { |source| [Identity.of(source), source] }
        paths.select { |path| File.exist?(path) }.each do |path|
          refuse(path, 'is not a regular file') unless File.file?(path) && !Descriptor.named_by(path)
          refuse(path, 'is also an input') if kept.key?(Identity.of(path))
        end
      end

      def refuse(path, reason)
        raise InvalidArgumentError, "#{Text.utf8(path)} #{reason}, so nothing was written. Split into another folder."
      end
    end
  end
end
