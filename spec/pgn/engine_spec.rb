# frozen_string_literal: true

require 'logger'
require 'pathname'
require 'timeout'

RSpec.describe PGN::Engine do
  include ScriptedEngines

  let(:start) { PGN::Position.start }

  describe 'starting' do
    it "returns the block's value, and quits" do
      expect(with_uci(&:name)).to eq('Script')
      expect(heard.last).to eq('quit')
      expect(survivors).to be_empty
    end

    it 'says that a program is missing' do
      expect { described_class.open('no-such-engine') }
        .to raise_error(PGN::EngineError, "cannot start the engine 'no-such-engine': No such file or directory")
    end

    it 'never uses a shell' do
      trace = File.join(folder, 'trace')
      expect { described_class.open("true; touch #{trace}") }.to raise_error(PGN::EngineError, /cannot start/)
      expect(File).not_to exist(trace)
    end

    it 'runs a path with spaces in it' do
      path = Pathname(folder).join('my engine')
      path.write("#!/bin/sh\nexec #{script.join(' ')}\n", perm: 0o755)
      expect(described_class.open(path, &:name)).to eq('Script')
    end

    it 'looks for a bare name in /usr/games', if: File.exist?('/usr/games/fairymax') do
      stub_const('ENV', ENV.to_h.merge('PATH' => folder))
      expect(described_class.open('fairymax', protocol: :xboard, &:name)).to start_with('Fairy-Max')
    end

    it 'runs in the folder and the environment given' do
      greeting = ruby('puts "id name " + [Dir.pwd, ENV["LEVEL"], ENV.key?("HOME")].join(" "), "uciok"')
      name = described_class.open(script(uci: greeting), chdir: Pathname(folder), env: { LEVEL: 3, HOME: nil }, &:name)
      expect(name).to eq("#{File.realpath(folder)} 3 false")
    end

    it 'finds a relative path from here, or else from its own folder' do
      File.write(File.join(folder, 'run'), "#!/bin/sh\nexec #{script.join(' ')}\n", perm: 0o755)
      expect(described_class.open('./run', chdir: folder, &:name)).to eq('Script')
      expect(Dir.chdir(folder) { described_class.open('./run', chdir: '/', &:name) }).to eq('Script')
    end

    it 'names a folder that is missing' do
      expect { described_class.open(script, chdir: File.join(folder, 'absent')) }
        .to raise_error(described_class::NotFoundError, %r{ in /.*/absent: No such file})
    end

    it 'leaves no process when an option is wrong' do
      expect { described_class.open(script, options: { 'Hash' => 65 }) }.to raise_error(ArgumentError, /from 1 to 64/)
      expect(survivors).to be_empty
    end

    it 'refuses wrong arguments', :untyped do
      [[[], {}], ['', {}], ["a\0", {}], [7, {}], ['x', { protocol: :usi }], ['x', { timeout: 0 }],
       ['x', { timeout: nil }], [script, { options: [] }], [script, { env: [] }], [script, { chdir: 7 }],
       [script, { env: { 'A=B' => 'c' } }], [script, { logger: :loud }]].each do |command, keywords|
        expect { described_class.open(command, **keywords) }
          .to raise_error(be_a(PGN::InvalidArgumentError).or(be_a(PGN::WrongTypeError)))
      end
    end
  end

  describe 'questions' do
    it 'refuses wrong limits before the engine hears of them', :untyped do
      with_uci do |engine|
        [{}, { depth: 0 }, { depth: 1.5 }, { depth: 10**30 }, { depth: "1\nquit" }, { time: -1 }, { time: Float::NAN },
         { time: Float::INFINITY }, { nodes: 0 }, { mate: -1 }, { dept: 3 }, { clock: { white: 1 } },
         { clock: { 'white' => 1 } }, { depth: 1, multipv: 0 }, { depth: 1, moves: [] }, { depth: 1, moves: ['e5'] },
         { depth: 1, moves: ['--'] }, { clock: -60 }, { clock: { white: 1, black: 1, white_inc: -1 } }].each do |limits|
          expect { engine.analyse(start, **limits) }.to raise_error(PGN::InvalidArgumentError)
        end
        expect { engine.analyse(nil, depth: 1) }.to raise_error(PGN::WrongTypeError)
      end
      expect(heard.grep(/\Ago/)).to be_empty
    end

    it 'plays no move in a game that the rules or a result have ended' do
      shuffle = %w[Nf3 Nf6 Ng1 Ng8]
      with_uci do |engine|
        over = [PGN::Game.new(%w[Nf3 Nf6], nil, '1-0'), PGN::Game.new(shuffle * 4).root.main_line.to_a.last,
                '4k3/8/8/8/8/8/8/4KB2 w - - 0 1', '4k3/8/8/8/8/8/4P3/4KR2 w - - 150 90']
        expect(over.map { |subject| engine.play(subject, depth: 1) }).to all(be_nil)
        expect(engine.play(PGN::Game.new(shuffle * 2), depth: 1)).to eq('e2e4') # That draw must be claimed.
      end
    end

    it 'refuses a question from inside its own block' do
      with_uci do |engine|
        expect { engine.analyse(start, depth: 1) { engine.play(start, depth: 1) } }
          .to raise_error(PGN::EngineError, /is searching/)
      end
    end
  end

  describe 'logging' do
    it 'shows both directions, and standard error' do
      log = []
      pid = described_class.open(script(go: ruby('warn "hm"; puts "bestmove e2e4"')), logger: log) do |engine|
        engine.play(start, depth: 1)
        engine.pid
      end
      expect(log).to start_with("#{pid} << uci", "#{pid} >> id name Script")
        .and include("#{pid} << go depth 1", "#{pid} stderr >> hm", "#{pid} >> bestmove e2e4")
    end

    it 'takes a Logger, an IO or a Proc' do
      output = StringIO.new
      [Logger.new(output), output, ->(line) { output.puts "got #{line}" }].each do |logger|
        described_class.open(script, logger:) { nil }
      end
      expect(output.string.lines.grep(/uciok/)).to match([/DEBUG -- : \d+ >>/, /\A\d+ >>/, /\Agot \d+ >>/])
    end
  end

  describe 'failing' do
    it 'learns by ping that an engine hangs' do
      with_uci(isready: ruby('(@asked = !@asked) ? puts("readyok") : sleep'), timeout: 2) do |engine|
        expect { engine.ping }.to raise_error(described_class::LateError, /did not answer 'isready'/)
      end
    end

    it 'gives up on a mute engine' do
      expect { with_uci(uci: nil, timeout: 0.3) { nil } }
        .to raise_error(PGN::EngineError, /did not answer 'uci'.* within 0.3 s. It printed nothing/)
    end

    it 'gives up on an engine that only chatters' do
      expect { with_uci(uci: ruby('loop { puts "hello" }'), timeout: 0.3) { nil } }
        .to raise_error(PGN::EngineError, /did not answer 'uci'/)
    end

    it 'quotes the last words of an engine that dies' do
      with_uci(go: ruby('puts "info depth 1"; warn "out of cheese"; exit 3')) do |engine|
        expect { engine.play(start, depth: 9) }
          .to raise_error(PGN::EngineError, /Script exited with status 3.*info depth 1.*out of cheese/m)
        expect(engine).to be_closed
      end
    end

    it 'notices a death although a child holds the pipes, and ends the child' do
      child = "File.write(#{File.join(folder, 'pids').dump}, spawn('sleep', '60'), mode: 'a'); Process.kill(:KILL, $$)"
      expect { with_uci(go: ruby(child)) { |engine| engine.play(start, depth: 9) } }
        .to raise_error(PGN::EngineError, /killed by SIGKILL/)
      expect(survivors).to be_empty
    end

    it 'kills an engine that overruns its time, however much it prints' do
      with_uci(go: ruby('loop { puts "info depth 1 score cp 1 pv e2e4"; sleep 0.001 }'), timeout: 1) do |engine|
        expect { engine.play(start, time: 0.01) }.to raise_error(PGN::EngineError, /still searching.*score cp 1/m)
        expect(survivors).to be_empty
      end
    end

    it 'lets a search by depth take longer than the timeout' do
      move = with_uci(go: ruby('sleep 1.3; puts "bestmove d2d4"'), timeout: 1) { |engine| engine.play(start, depth: 9) }
      expect(move).to eq('d2d4')
    end

    it 'kills an engine that ignores quit' do
      expect { with_uci(quit: 'never', ending: 'trap("TERM") {}; sleep', timeout: 1) { nil } }
        .to raise_error(PGN::EngineError, /ignored 'quit'.*never/m)
      expect(survivors).to be_empty
    end

    it 'refuses an illegal move, and carries on' do
      with_uci(go: 'bestmove e2e5') do |engine|
        expect { engine.play(start, depth: 1) }.to raise_error(PGN::EngineError, /illegal move e2e5 in rnbqkbnr/)
        expect(engine).not_to be_closed
      end
    end
  end

  describe 'cleaning up' do
    let(:stuck) { script(go: ruby('puts "info depth 1 score cp 1"; sleep')) }

    it "lets the block's exception through" do
      expect { described_class.open(stuck) { |engine| engine.analyse(start) { raise KeyError } } }
        .to raise_error(KeyError)
      expect(survivors).to be_empty
    end

    it 'leaves no process after a Timeout' do
      expect { described_class.open(stuck) { |engine| Timeout.timeout(0.1) { engine.play(start, depth: 9) } } }
        .to raise_error(Timeout::Error)
      expect(survivors).to be_empty
    end

    it 'leaves no process after Ctrl-C, even without a block' do
      code = 'PGN::Engine.open(ARGV).analyse(PGN::Position.start) { puts "searching"; $stdout.flush }'
      words = [RbConfig.ruby, "-I#{CommandLine::ROOT}/lib", '-rpgn', '-e', "trap('INT', 'DEFAULT'); #{code}", *stuck]
      IO.popen(words, err: File::NULL) do |ruby|
        expect(ruby.gets).to eq("searching\n")
        Process.kill(:INT, ruby.pid)
      end
      expect(survivors).to be_empty
    end

    it 'keeps an engine through the at_exit blocks, and no longer' do
      code = 'at_exit { print $engine.play(PGN::Position.start, depth: 1) }; $engine = PGN::Engine.open(ARGV)'
      words = [RbConfig.ruby, "-I#{CommandLine::ROOT}/lib", '-rpgn', '-e', code, *script(ending: 'sleep')]
      expect(IO.popen(words, &:read)).to eq('e2e4')
      expect(survivors).to be_empty
    end

    it 'kills an engine that is stuck in the search of another thread' do
      engine = described_class.open(stuck, timeout: 600)
      lines = Queue.new
      search = Thread.new do
        engine.analyse(start) { |info| lines << info }
      rescue PGN::EngineError => e
        e
      end
      lines.pop
      engine.kill
      expect(search.value).to be_a(PGN::EngineError)
      expect(survivors).to be_empty
    end
  end

  describe 'noise' do
    it 'survives a flood on standard error' do
      flood = ruby('$stderr.write("x" * 3_000_000); puts "bestmove d2d4"')
      expect(with_uci(go: flood) { |engine| engine.play(start, depth: 1) }).to eq('d2d4')
    end

    it 'survives banners, endless lines, CRLF and bytes that are not UTF-8' do
      greeting = ["\xFF\xFE banner", '', 'y' * 200_000, "id name Caf\xE9\r", 'option name broken', "uciok\r"]
      expect(with_uci(uci: greeting, &:name)).to eq('Café')
    end
  end
end
