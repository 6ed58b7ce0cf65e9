# frozen_string_literal: true

module PGN
  class Destination
    # Tells files apart under any name or link, even those that do not exist yet.
    module Identity
      class << self
        # @param source [Object] a path or an `IO`
        # @return [Object, nil] a key for a `Hash`, or `nil` if the file system does not know it
        def of(source)
          file = file_of(source) or return
          return real_path(file) if file.is_a?(String) && !File.exist?(file)

          stat = file.is_a?(String) ? File.stat(file) : file.stat
          [stat.dev, stat.ino]
        end

        # @return [String, IO, nil]
        def file_of(source)
          return File.path(source) if Reader::Input.path?(source)

          io = source.to_io if source.respond_to?(:to_io)
          io unless io&.closed?
        end

        private

        def real_path(path)
          File.realdirpath(path).b
        rescue SystemCallError
          File.expand_path(path).b
        end
      end
    end
  end
end
