# frozen_string_literal: true

module PGN
  class Destination
    # A file that is open already, and is named by a path such as `/dev/stdout` or `/dev/fd/3`.
    #
    # To open that path afresh would empty the file that the shell opened with `>>`, or lose its place in it.
    class Descriptor
      NAME = %r{\A/(?:dev|proc/(?<process>\d+)(?:/task/\d+)?)/fd/(?<number>\d+)\z}
      MOST_LINKS = 40

      # Follows one link at a time, since the last would lead past the descriptor to its file.
      # @return [Descriptor, nil]
      def self.named_by(path)
        link = path.b
        MOST_LINKS.times do
          folder = File.realpath(File.dirname(link)).b
          name = NAME.match(File.join(folder, File.basename(link)))
          return new(path, name[:number].to_i, name[:process]) if name
          break unless File.symlink?(link)

          link = File.absolute_path(File.readlink(link).b, folder).b
        end
        nil
      rescue SystemCallError => e
        raise SystemCallError.new(path, e.errno)
      end

      # Fails now for a number that is not open, which a draft might otherwise take.
      def initialize(path, number, process)
        File.stat(path)
        @path = path
        @number = number
        @own = process.nil? || process == File.readlink('/proc/self')
      end

      # @return [IO] a copy to close after use
      def open
        return File.open(@path, 'ab') unless @own

        { 1 => $stdout, 2 => $stderr }[@number]&.flush
        IO.for_fd(@number, 'wb', autoclose: false).dup
      rescue ArgumentError, Errno::EINVAL
        raise Errno::EBADF, @path # It is Ruby's own, or is open only for reading.
      end
    end
  end
end
