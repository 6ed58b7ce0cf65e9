# frozen_string_literal: true

module PGN
  # Writes files beside their targets and renames them into place, so that a failure leaves the old ones whole.
  # @api private
  module AtomicFile
    # Yields a binary `File`. Leaving the block early, by `break` or an exception, discards what it wrote.
    def self.open(path, &)
      path = File.path(path)
      # A device or a named pipe cannot be replaced, only written to.
      return File.open(path, 'wb', &) if File.exist?(path) && !File.file?(path)

      Drafts.open { |drafts| drafts.write(path, &) }
    end

    # Files that are put in place together, or not at all.
    class Drafts
      # `name` is the path as it was given, which may be a link to `target`.
      Draft = Struct.new(:path, :target, :name, :old_stamp)

      # The drafts are put in place if the block ends normally.
      def self.open
        drafts = new
        yield(drafts).tap { drafts.commit }
      ensure
        drafts&.discard
      end

      def initialize
        @finished = []
        @scratch = []
        @folders = []
        @names = {}
        @afterwards = []
      end

      # Calls the block once the drafts have been put in place or discarded.
      def afterwards(&block) = @afterwards << block

      # Makes a folder and its parents, which go again if the drafts are discarded.
      def make_folder(path)
        return if File.directory?(path)

        make_folder(File.dirname(path))
        @folders << path
        Dir.mkdir(path)
      rescue Errno::EEXIST
        @folders.pop
        raise Errno::ENOTDIR, path unless File.directory?(path)
      end

      # Yields a binary `File`. It counts only if the block ends normally.
      # @param builds_on_old [Boolean] whether it would be wrong if the target changed in the meantime
      def write(name, builds_on_old: false)
        draft = plan(name, builds_on_old)
        file = create(draft)
        result = yield file
        # Only a file that takes another's place can lose anything in a crash, and there may be thousands.
        file.fsync if File.exist?(draft.target)
        file.close
        @finished << draft
        result
      rescue SystemCallError => e
        # The block may fail on other files too, which keep their own names.
        raise if file && !e.message.b.include?(File.basename(draft.path).b)

        raise SystemCallError.new(name, e.errno), cause: nil
      ensure
        quietly { file&.close }
      end

      # Leaves as it was the file that was written last.
      def withdraw = @finished.pop

      def commit
        dependent = @finished.select(&:old_stamp)
        locking(dependent.first) do
          changed = dependent.find { |draft| stamp(draft.target) != draft.old_stamp }
          raise Errno::EBUSY, "#{Text.utf8(changed.name)} changed meanwhile, so nothing was added" if changed

          index, errno = Native::Output.rename_all(@finished.map { |draft| [draft.path, draft.target] })
          raise SystemCallError.new(@finished[index].name, errno) if index
        end
        @scratch -= @finished.map(&:path)
        @folders.clear
      end

      # Removes whatever has not been put in place.
      def discard
        @scratch.each { |path| quietly { File.unlink(path) } }
        @folders.reverse_each { |path| quietly { Dir.rmdir(path) } }
        @afterwards.each(&:call).clear
      end

      private

      def plan(name, builds_on_old)
        target = File.realdirpath(name)
        twin = @names[target.b]
        raise InvalidArgumentError, "#{Text.utf8(name)} and #{Text.utf8(twin)} are one file, with two outputs" if twin

        @names[target.b] = name
        path = File.join(File.dirname(target), ".pgn2-#{Random.urandom(8).unpack1('H*')}.tmp")
        Draft.new(path, target, name, (stamp(target) if builds_on_old))
      end

      def create(draft)
        old = File.stat(draft.target) if File.exist?(draft.target)
        raise Errno::EACCES if old && !File.writable?(draft.target)

        @scratch << draft.path
        file = File.new(draft.path, File::WRONLY | File::CREAT | File::EXCL, binmode: true)
        file.tap { file.chmod(old.mode & 0o777) if old }
      end

      def stamp(path) = File.exist?(path) ? File.stat(path).then { [_1.ino, _1.size, _1.mtime] } : []

      # Two runs that add to one file must not both find it unchanged. Not every folder can be locked.
      def locking(draft)
        folder = quietly { File.open(File.dirname(draft.target)) } if draft
        quietly { folder&.flock(File::LOCK_EX) }
        yield
      ensure
        folder&.close
      end

      def quietly
        yield
      rescue SystemCallError
        nil
      end
    end
  end
end
