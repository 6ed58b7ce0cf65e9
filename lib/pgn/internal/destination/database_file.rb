# frozen_string_literal: true

module PGN
  class Destination
    # A database that is made or added to. It has one writer at a time, and an addition is written in place.
    class DatabaseFile < Destination
      # @return [Integer, nil] how many games the file has, once it has been written
      attr_reader :size

      # Takes the keywords of {Destination.new}.
      def initialize(target, **options)
        super(target, :database, **options)
        raise InvalidArgumentError, 'a database needs the name of a regular file' unless replaces?

        refuse("a database is read in place, so #{name} cannot be packed") if @packing
      end

      # Yields a `Native::Import`. The file changes only if the block ends normally.
      def open(drafts = nil, &)
        return AtomicFile::Drafts.open { |own| self.open(own, &) } unless drafts

        lock(drafts) if File.exist?(@path)
        return import(@path, true, &) if @append && File.exist?(@path) && (File.size?(@path) || database?)

        drafts.write(@path, builds_on_old: true) { |draft| import(draft.path, false, &) }
      end

      # The sources of a database may be gone, and an import that finds nothing is most likely a slip.
      def check_count(games)
        return if games.positive? || @append || !File.size?(@path)

        refuse("there is no game to import, so that would leave #{name} empty")
      end

      private

      def import(path, appends)
        import = Native::Import.new(path, appends)
        yield(import).tap { @size = import.commit }
      ensure
        import&.close
      end

      # A forked child shares the lock, so closing the file might not end it.
      def lock(drafts)
        file = File.open(@path, 'r+b')
        is_locked = file.flock(File::LOCK_EX | File::LOCK_NB)
        drafts.afterwards do
          file.flock(File::LOCK_UN)
          file.close
        end
        return if is_locked && File.identical?(@path, file)

        raise Errno::EBUSY.new("another import is writing to #{name}, so nothing was added").extend(Error)
      end

      def appendable? = true

      def rewritable? = database?
    end
  end
end
