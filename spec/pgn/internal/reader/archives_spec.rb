# frozen_string_literal: true

RSpec.describe 'reading archives' do
  include Archives

  let(:files) { { 'a.pgn' => roster_game('A'), 'b.pgn' => roster_game('B') } }

  # The games' events and the errors' reasons, on which every kind of source and the bulk reader must agree.
  def outcome(bytes, **options)
    games, errors = read_all(bytes.b, **options)
    answers = each_source(bytes) do |source|
      found = []
      [events(PGN.read(source, on_error: found.method(:push), **options)), found.map(&:reason)]
    end
    expect(answers).to all(eq([events(games), errors.map(&:reason)]))
    expect_same_in_bulk(bytes, games, errors, **options)
    answers.first
  end

  def expect_same_in_bulk(bytes, games, errors, **options)
    found = []
    PGN.filter(StringIO.new(bytes.b), copy = StringIO.new, threads: 2, on_error: found.method(:push), **options)
    expect(found.map(&:message)).to eq(errors.map(&:message))
    expect(PGN.parse(copy.string).map { game_shape(_1) }).to eq(games.map { game_shape(_1) })
  end

  %i[zipped tarred].each do |archive|
    context "with members #{archive}" do
      it 'reads each in its own encoding' do
        encodings = %w[UTF-16LE UTF-8 UTF-16BE Windows-1252 UTF-16LE].zip(["\uFEFF", "\uFEFF", "\uFEFF", '', ''])
        members = encodings.each_with_index.to_h do |(encoding, mark), index|
          ["#{index}.pgn", (mark + roster_game("Café #{index}")).encode(encoding)]
        end
        expect(outcome(send(archive, members))).to eq([(0..4).map { "Café #{_1}" }, []])
      end

      it 'lets a byte-order mark overrule the encoding that is given' do
        text = roster_game('Таль')
        members = { 'a.pgn' => text.encode('Windows-1251'), 'b.pgn' => "\uFEFF#{text}".encode('UTF-16LE') }
        expect(outcome(send(archive, members), encoding: 'Windows-1251')).to eq([%w[Таль Таль], []])
      end

      it 'unpacks those that are compressed, or archives themselves' do
        members = { 'a.pgn.gz' => packed('gzip', roster_game('A')), 'b.bz2' => packed('bzip2', roster_game('B')),
                    'c.pgn.zst' => packed('zstd', '[Event "C"] *'.encode('UTF-16LE')),
                    'd.zip' => zipped(files), 'e.tgz' => tarred(files, '-z'), 'f.pgn' => roster_game('F') }
        expect(outcome(send(archive, members))).to eq([%w[A B C A B A B F], []])
      end

      it 'goes on after a compressed one that is cut off' do
        members = { 'cut.pgn.gz' => packed('gzip', roster_game('Cut'))[0, 30], **files }
        expect(outcome(send(archive, members)))
          .to eq([%w[A B], ['the gzip stream of "cut.pgn.gz" is cut off (truncated)']])
      end

      it 'names one that is called PGN and is a web page, and goes on' do
        expect(outcome(send(archive, { 'x.pgn' => '<html>Not found', **files })))
          .to eq([%w[A B], ['the archive member "x.pgn" cannot be read: it is a web page']])
      end

      it 'reads an archive that is joined to another, or padded' do
        expect(outcome("#{send(archive, files)}\0\x1A\n" * 2)).to eq([%w[A B A B], []])
      end

      it 'refuses an archive with no PGN in it' do
        expect(outcome(send(archive, { 'notes.txt' => 'Hello' }))).to match([[], [/archive holds no PGN file/]])
      end
    end
  end

  it 'keeps the next member whole wherever one is cut off' do
    first = %([Event "Cut"]\n[White "X"]\n\n1. e4 {a [%clk 0:01:00]} e5 (1... c5) 2. Nf3 1-0\n)
    seconds = [%([Site "Next"]\n\n1. d4 {fine} d5 *), 'd4 d5 *', '{Before} 1. d4 *']
    (0..first.size).to_a.product(seconds) do |length, second|
      alone = [first[0, length], second].map { read_all(_1) }
      games, errors = read_all(zip = stored_zip({ 'a.pgn' => first[0, length], 'b.pgn' => second }))
      expect(games.map { game_shape(_1) }).to eq(alone.flat_map(&:first).map { game_shape(_1) })
      expect(errors.map(&:reason)).to eq(alone.flat_map(&:last).map(&:reason))
      expect_same_in_bulk(zip, games, errors)
    end
  end

  it 'counts lines and games on through the members' do
    many = roster_game('Many') * 4000
    zip = zipped({ 'a.pgn' => many, 'b.pgn' => "\n\n\n", 'c.pgn' => many, 'd.pgn' => roster_game('Bad', '1. e4 ) *') })
    games, errors = read_all(zip)
    expect(errors.map { [_1.game_number, _1.line] }).to eq([[8001, 80_012]])
    expect_same_in_bulk(zip, games, errors)
  end

  describe 'zip' do
    ['-0', '-fd', '-0 -fd', '-fz', '-fz -fd', '-Z bzip2'].each do |flags|
      it "reads what zip #{flags} writes" do
        expect(outcome(zipped(files.transform_values { _1 * 2 }, flags))).to eq([%w[A A B B], []])
      end
    end

    %w[a4V3 a0V3 a4VQ<2 a0VQ<2].each do |descriptor|
      it "finds the end of stored members by their descriptors, as #{descriptor}" do
        members = { 'empty' => '', 'in.zip' => stored_zip(files, descriptor:), 'c.pgn' => roster_game('C') }
        zip = stored_zip(members, descriptor:)
        expect(outcome(zip)).to eq([%w[A B C], []])
        expect(outcome(zip[0...-22])).to eq([%w[A B C], ['the zip stream is cut off (truncated)']])
      end
    end

    it 'reads an archive with a split mark' do
      split = zipped(files, '-s 64k')
      expect(split).to start_with("PK\7\b").or start_with('PK00')
      [split, "PK00#{zipped(files)}", "PK\7\b#{zipped(files)}"].each { expect(outcome(_1)).to eq([%w[A B], []]) }
    end

    it 'reads the parts of a split archive when they are joined, and refuses the first alone' do
      members = { 'a.pgn' => roster_game('A') * 1000, 'b.pgn' => roster_game('B') }
      split = ->(parts) { archived(members, %(zip -q -0 -s 64k out.zip "$@" && cat #{parts})) }
      expect(outcome(split['out.z0* out.zip'])).to eq([(%w[A] * 1000) + %w[B], []])
      expect(outcome(split['out.z01']).last).to match([/cut off/])
    end

    it 'passes over a readme that is encrypted, oddly packed or damaged' do
      members = { 'readme.txt' => 'Hello ' * 50, **files }
      encrypted = archived(members, 'zip -q -P secret out.zip readme.txt && zip -q out.zip *.pgn && cat out.zip')
      odd = stored_zip(members, methods: { 'readme.txt' => 98 }, descriptor: 'a4V3')
      [encrypted, odd, stored_zip(members).sub('Hello', 'Jello'), stored_zip(members, methods: { 'readme.txt' => 8 })]
        .each { expect(outcome(_1)).to eq([%w[A B], []]) }
    end

    it 'names a PGN member that is encrypted or altered, and goes on' do
      encrypted = archived(files, 'zip -q -P secret out.zip a.pgn && zip -q out.zip b.pgn && cat out.zip')
      expect(outcome(encrypted)).to eq([%w[B], ['the archive member "a.pgn" cannot be read: it is encrypted']])
      expect(outcome(stored_zip(files).sub('e4', 'd4'))).to match([%w[A B], [/"a.pgn" fails its checksum/]])
      expect(outcome(stored_zip(files).sub(/(?<=.)PK\x03/m, 'XXX'))).to match([%w[A], [/"b.pgn".*header is damaged/]])
    end

    it 'leaves out members that the directory does not list' do
      members = { 'old.pgn' => roster_game('Old'), **files, 'gone.pgn' => roster_game('Gone') }
      zip = stored_zip(members, deleted: %w[old.pgn gone.pgn])
      [zip, packed('gzip', zip), zipped({ 'in.zip' => zip })].each { expect(outcome(_1)).to eq([%w[A B], []]) }
    end

    it 'reports an archive that is cut off anywhere' do
      zip = zipped(files, '-fd')
      (4...zip.size).each { |length| expect(read_all(zip[0, length]).last.map(&:reason)).to match([/cut off/]) }
    end
  end

  describe 'tar' do
    ['', '-z', '-j', '--zstd', '--format=v7', '--format=ustar', '--format=pax'].each do |flags|
      it "reads what tar #{flags} writes" do
        expect(outcome(tarred({ 'BZh9.txt' => '1. e4 is popular', **files }, flags))).to eq([%w[A B], []])
      end
    end

    %w[gnu pax ustar].each do |format|
      it "knows a member by its long name in the #{format} format" do
        members = { "#{'folder' * 20}/#{'é' * (format == 'ustar' ? 5 : 90)}.pgn" => '1. e4 *', **files }
        expect(outcome(tarred(members, "--format=#{format}"))).to eq([[nil, 'A', 'B'], []])
      end
    end

    it 'passes over folders, links and sparse files' do
      holes = (1..40).map { "printf x | dd of=d/holes bs=1 seek=#{_1}00000 status=none" }.join(' && ')
      %w[gnu pax].each do |format|
        tar = archived(files, "mkdir d && ln -s a.pgn l.pgn && #{holes} && tar -cS --format=#{format} -f - d *.pgn")
        expect(outcome(tar)).to eq([%w[A B], []])
      end
    end

    it 'reports an archive that is cut off or damaged' do
      tar = tarred(files)
      expect(outcome(tar[0, 1100])).to eq([%w[A], ['the tar stream is cut off (truncated)']])
      expect(outcome(tar.sub('b.pgn', 'c.pgn'))).to match([%w[A], [/header is damaged/]])
      expect(outcome(packed('gzip', tar)[0...-4])).to eq([%w[A B], ['the gzip stream is cut off (truncated)']])
    end

    it 'is not cut into shards' do
      Dir.mktmpdir do |folder|
        File.binwrite(path = File.join(folder, 'games.tar'), tarred(files.transform_values { _1 * 50 }))
        expect((1..3).map { PGN.count(path, shard: [_1, 3]) }).to eq([0, 100, 0])
      end
    end
  end

  %w[gzip bzip2 zstd].each do |program|
    it "reads #{program} with padding after each part" do
      expect(outcome(files.values.map { "#{packed(program, _1)}#{"\0" * 600}\x1A\r\n" }.join)).to eq([%w[A B], []])
    end

    it "reads #{program} whose parts are cut inside a game" do
      expect(outcome(files.values.join.scan(/.{1,50}/m).map { packed(program, _1) }.join)).to eq([%w[A B], []])
    end

    it "reads PGN and other formats that are joined on to #{program}" do
      joined = [program, *%w[zstd gzip bzip2] * 3].map { packed(_1, roster_game('A')) }.join + roster_game('B')
      expect(outcome(joined)).to eq([(%w[A] * 10) + %w[B], []])
    end

    it "refuses #{program} that is cut off just inside a later part" do
      expect(outcome(packed(program, roster_game('A')).then { _1 + _1[0] })).to match([%w[A], [/cut off/]])
    end
  end

  it 'never gives other games in silence when a byte is altered' do
    random = Random.new(15)
    nested = { **files, 'c.pgn.bz2' => packed('bzip2', roster_game('C')) }
    zips = [zipped(nested), zipped(nested, '-fz -fd'), stored_zip(nested, descriptor: 'a0V3')]
    [*zips, tarred(nested, '-z')].each do |sound|
      whole = read_all(sound).first.map { game_shape(_1) }
      300.times do
        bytes = sound.dup.tap { _1.setbyte(random.rand(4...sound.size), random.rand(256)) }
        problems = []
        games = PGN.parse(bytes, on_error: problems.method(:push), on_warning: problems.method(:push))
        expect(games.map { game_shape(_1) }).to eq(whole) if problems.empty?
      end
    end
  end

  it 'refuses nesting without end' do
    expect(outcome(7.times.reduce('1. e4 *') { |text, _| Zlib.gzip(text) })).to match([[], [/nested more than 6 deep/]])
  end
end
