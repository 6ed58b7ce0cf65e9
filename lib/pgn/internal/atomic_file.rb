# frozen_string_literal: true

module PGN
  # Writes a file beside its target and renames it into place, so that a failure leaves the old one whole.
  # @api private
  module AtomicFile
    class << self
      # Yields a binary `File`. Leaving the block early, by `break` or an exception, discards what it wrote.
      def open(path, &)
        path = File.path(path)
        # A device or a named pipe cannot be replaced, only written to.
        return File.open(path, 'wb', &) if File.exist?(path) && !File.file?(path)

        replace(File.symlink?(path) ? File.realdirpath(path) : path, path, &)
      end

      private

      def replace(path, given_path)
        draft = create_draft(path, given_path)
        result = yield draft
        draft.fsync
        draft.close
        File.rename(draft.path, path)
        draft = nil
        result
      rescue SystemCallError => e
        # The block may fail on other files too, which keep their own names.
        raise unless draft && e.message.b.include?(File.basename(draft.path).b)

        raise SystemCallError.new(given_path, e.errno), cause: nil
      ensure
        discard(draft) if draft
      end

      def create_draft(path, given_path)
        old = File.stat(path) if File.exist?(path)
        raise Errno::EACCES if old && !File.writable?(path)

        name = File.join(File.dirname(path), ".pgn2-#{Random.urandom(8).unpack1('H*')}.tmp")
        draft = File.new(name, File::WRONLY | File::CREAT | File::EXCL, binmode: true)
        draft.chmod(old.mode & 0o777) if old
        draft
      rescue SystemCallError => e
        raise SystemCallError.new(given_path, e.errno), cause: nil
      end

      def discard(draft)
        File.unlink(draft.path)
        draft.close
      rescue SystemCallError
        nil # Closing flushes, which fails again on the full disk that brought us here.
      end
    end
  end
end
