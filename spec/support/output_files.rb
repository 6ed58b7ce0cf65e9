# frozen_string_literal: true

require 'open3'

# Runs each example in an empty folder, and looks at what is written there.
module OutputFiles
  UNPACKERS = { '.gz' => %w[gzip -dc], '.zst' => %w[zstd -qdc], '.bz2' => %w[bzip2 -dc], '.zip' => %w[unzip -p] }.freeze

  def self.included(group)
    group.around { |example| Dir.mktmpdir { |folder| Dir.chdir(folder) { example.run } } }
  end

  def files(folder = '.')
    names = Dir.glob('**/*', File::FNM_DOTMATCH, base: folder) - ['.']
    names.sort.to_h { |name| [name, File.file?(path = File.join(folder, name)) && File.binread(path)] }
  end

  # What the format's own program unpacks, without complaint.
  def unpacked(path)
    output, messages, status = Open3.capture3(*UNPACKERS.fetch(File.extname(path).downcase, 'cat'), path, binmode: true)
    status.success? && messages.empty? ? output : raise("#{path}: #{messages}")
  end

  # @return [Array(String, String, Integer)] the output, the messages and the status of a line of bash
  def shell(line)
    output, messages, status = Open3.capture3('bash', '-c',
                                              "pgn2() { #{CommandLine::PGN2.join(' ')} \"$@\"; }; #{line}")
    [output, messages, status.exitstatus]
  end

  def expect_refusal(message, *words)
    before = files
    expect([*pgn2(*words), files]).to match([2, '', message, before])
  end

  def expect_error(message, &)
    before = files
    expect(&).to raise_error(PGN::InvalidArgumentError, message)
    expect(files).to eq(before)
  end
end
