# frozen_string_literal: true

require 'timeout'

RSpec.describe 'what is passed over in archives' do
  include Archives

  let(:files) { { 'a.pgn' => roster_game('A'), 'b.pgn' => roster_game('B') } }

  # The warnings, on which reading a game at a time and in bulk must agree.
  def warnings(bytes)
    found = [].tap { |list| PGN.read(StringIO.new(bytes.b), on_warning: list.method(:push)) }.map(&:message)
    [1, 2].each { |threads| expect(PGN.check(StringIO.new(bytes.b), threads:).warnings.map(&:message)).to eq(found) }
    found
  end

  %i[zipped tarred].each do |archive|
    it "warns of each member that is skipped when #{archive}, where it would have stood" do
      members = { 'first.txt' => '1. e4 is popular', 'a.pgn' => roster_game('A') * 4000, 'more.xz' => "\xFD7zXZ\0",
                  'b.pgn' => roster_game('B'), 'in.zip' => zipped({ 'base.cbv' => "\b\0" }) }
      expect(warnings(send(archive, members))).to match(
        ['1:1: game 1: warning: the archive member "first.txt" is skipped: it does not look like PGN',
         /\A40001:1: game 4001: warning: the archive member "more.xz" is skipped: it is an xz/,
         %r{\A40011:1: game 4002: warning: the archive member "in.zip/base.cbv" is skipped}]
      )
    end

    it "says nothing of empty files and what file managers leave when #{archive}" do
      members = { 'empty' => '', '__MACOSX/._a.pgn' => "\0\5\26\7", 'd/.DS_Store' => "\0\0\0\1Bud1", **files }
      expect(warnings(send(archive, members))).to be_empty
    end
  end

  it 'gives a warning between the games around it' do
    seen = []
    zip = zipped({ 'a.pgn' => roster_game('A'), 'x' => 'Hello', 'b.pgn' => roster_game('B') })
    PGN.foreach(StringIO.new(zip), on_warning: ->(warning) { seen << warning.class }) { seen << _1.tags['Event'] }
    expect(seen).to eq(['A', PGN::ParseWarning, 'B'])
  end

  it 'says why a member cannot be read' do
    members = { 'readme' => 'Hello', 'notes.docx' => zipped({ 'a.xml' => '<a/>', 'b.xml' => '<b/>' }), **files }
    zip = archived(members, 'ln -s a.pgn l.pgn && zip -q -P x o.zip readme && zip -qy o.zip *.docx *.pgn && cat o.zip')
    expect(warnings(zip)).to match([/"readme".* is encrypted/, /"notes.docx" is skipped/, /"l.pgn".* is a link/])
    expect(warnings(stored_zip({ 'x' => 'y', **files }, methods: { 'x' => 14 }))).to match([/"x" .* packed by LZMA/])
  end

  it 'warns of two members with one name' do
    tar = archived(files, 'tar -cf out.tar *.pgn && tar -rf out.tar a.pgn && cat out.tar')
    expect(warnings(tar)).to match([/game 3: .*another member named "a.pgn", and both are read/])
  end

  it 'warns of a tar archive that ends between two members' do
    expect(warnings(tarred(files)[0, 1024])).to match([/no end mark/])
  end

  it 'warns of bytes after the data, unless they are padding' do
    formats = %w[gzip bzip2 zstd].to_h { [_1, packed(_1, roster_game('A'))] }
    formats.merge('zip' => zipped(files), 'tar' => tarred(files)).each do |format, bytes|
      expect(warnings("#{bytes}\0\0\x1A\n")).to be_empty
      expect(warnings("#{bytes}\0\0</body>")).to match([/warning: 7 bytes after the #{format} data are skipped/])
    end
  end

  it 'gives at most a thousand warnings' do
    found = warnings(stored_zip((1..1200).to_h { ["#{_1}.txt", 'x'] }.merge(files)))
    expect([found.size, found.last]).to match([1001, /further warnings .* are left out/])
  end

  it 'warns that it has read a deleted member of a zip that is too large to hold, which a path never does' do
    zip = stored_zip({ 'old.pgn' => roster_game('Old'), '._' => "\0" * (33 << 20), **files }, deleted: ['old.pgn'])
    expect(warnings(zip)).to match([/"old.pgn" was read, but .* it had been deleted/])
    Dir.mktmpdir do |folder|
      File.binwrite(path = File.join(folder, 'large.zip'), zip)
      expect(events(PGN.read(path, on_warning: :raise))).to eq(%w[A B])
    end
  end

  describe 'an interrupt' do
    # A terabyte in a few kilobytes, which the source gives in one read. Unheard, these examples never end.
    def flood(byte) = packed('zstd', packed('zstd', byte * (1 << 24)) * (1 << 16))

    {
      'blanks' => -> { flood(' ') },
      'line ends after a game' => -> { packed('zstd', packed('zstd', roster_game('A'))) + flood("\n") },
      'padding after an archive' => -> { packed('zstd', packed('zstd', zipped(files))) + flood("\0") },
      'bytes after compressed data' => -> { packed('zstd', packed('zstd', Zlib.gzip('1. e4 *'))) + flood('x') },
      'a skipped member' => -> { packed('zstd', packed('zstd', huge_member_header)) + flood('x') }
    }.each do |name, bytes|
      it "is heard in #{name}" do
        input = instance_exec(&bytes)
        %i[read count].each do |method|
          expect { Timeout.timeout(0.05) { PGN.send(method, StringIO.new(input)) } }.to raise_error(Timeout::Error)
        end
      end
    end

    def huge_member_header = archived({}, 'truncate -s 1T x.bin && tar -cf - x.bin | head -c 512')
  end
end
