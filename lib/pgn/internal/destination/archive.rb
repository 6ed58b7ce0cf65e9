# frozen_string_literal: true

module PGN
  class Destination
    # Knows by its first bytes a file that may hold more than the games that are read from it.
    module Archive
      TAR_HEADER_BYTES = 512
      GZIP = /\A\x1F\x8B/n
      # Zip and tar, and the compressions that Ruby cannot look into.
      MARKS = Regexp.union(/\APK(?:[\x03\x05\x07]|00)/n, /\A(?:.{257}ustar|.{148}[0-7 ]{6}\0 )/mn,
                           /\A(?:\x28\xB5\x2F\xFD|.\x2A\x4D\x18|BZh\d)/mn, GZIP)

      def self.at?(path)
        return false unless File.file?(path) && File.readable?(path)

        head = File.binread(path, TAR_HEADER_BYTES) || ''
        MARKS.match?(GZIP.match?(head) ? unpacked_head(path) || head : head)
      end

      def self.unpacked_head(path)
        require 'zlib'
        Zlib::GzipReader.open(path) { |gzip| gzip.read(TAR_HEADER_BYTES) }
      rescue Zlib::Error
        nil
      end
      private_class_method :unpacked_head
    end
  end
end
