# frozen_string_literal: true

require 'open3'
require 'zlib'

# Archives from the real tools, and zips as other programs write them.
module Archives
  def packed(program, text) = Open3.capture2(program, '-c', stdin_data: text, binmode: true).first

  # Runs a shell command in a folder that holds `files`, and gives what it prints.
  def archived(files, command)
    Dir.mktmpdir do |folder|
      files.each do |name, content|
        FileUtils.mkdir_p(File.dirname(File.join(folder, name)))
        File.binwrite(File.join(folder, name), content)
      end
      output, status = Open3.capture2('sh', '-c', command, 'sh', *files.keys, chdir: folder, binmode: true)
      status.success? ? output : raise("#{command} failed")
    end
  end

  def zipped(files, flags = '') = archived(files, %(zip -q #{flags} out.zip "$@" && cat out.zip))

  def tarred(files, flags = '') = archived(files, %(tar -c #{flags} -f - "$@"))

  # A zip of stored members, laid out as in PKWARE's APPNOTE 4.3.
  # @param descriptor [String, nil] the `pack` format of a signature (or `a0`), a checksum and two sizes after the data
  # @param deleted [Array<String>] the members that the directory leaves out
  # @param methods [Hash] the method that a member claims, by its name
  def stored_zip(files, descriptor: nil, deleted: [], methods: {})
    body = ''.b
    listed = []
    files.each do |name, content|
      sums = [Zlib.crc32(content), content.bytesize, content.bytesize]
      fields = ->(stated) { [20, descriptor ? 8 : 0, methods.fetch(name, 0), 0, *stated, name.size, 0].pack('v3V4v2') }
      listed << ["PK\1\2", 20, fields[sums], body.size, name].pack('a4va*x10Va*') unless deleted.include?(name)
      body << ["PK\3\4", fields[descriptor ? [0, 0, 0] : sums], name, content].pack('a*' * 4)
      body << ["PK\7\b", *sums].pack(descriptor) if descriptor
    end
    close_zip(body, listed.join, listed.size)
  end

  def close_zip(body, directory, count)
    body + directory + ["PK\5\6", count, count, directory.size, body.size].pack('a4x4v2V2x2')
  end

  # Yields `bytes` as a path, an open file, a pipe and a stream that gives a few bytes at a time.
  def each_source(bytes)
    Dir.mktmpdir do |folder|
      File.binwrite(path = File.join(folder, 'input'), bytes)
      trickle = StringIO.new(bytes.b)
      trickle.define_singleton_method(:readpartial) { |length| super([length, 7].min) }
      [yield(path), File.open(path, 'rb') { yield _1 }, IO.popen(['cat', path], 'rb') { yield _1 }, yield(trickle)]
    end
  end
end
