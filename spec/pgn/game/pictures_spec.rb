# frozen_string_literal: true

RSpec.describe PGN::Game do
  include Pictures

  describe '#to_html' do
    let(:html) { annotated_game.to_html }
    let(:steps) { embedded(html, 'steps').first }

    it 'is one page that refers to nothing outside' do
      expect(html).to start_with('<!DOCTYPE html>').and end_with("</html>\n")
      expect(html).to include('<title>First player – Second player</title>', "default-src 'none'")
      expect(html).not_to match(/https?:|\bsrc=|<link|url\(|@import|\{\{/)
    end

    it 'holds every move in the order of the PGN, with its parent' do
      expect(steps.first(10).map { _1.values_at(2, 0) }).to eq(
        [[nil, nil], ['e4', 0], ['Nf6', 1], ['e5', 1], ['Nf3', 3], ['f4', 3], ['exf4', 5], ['Nc6', 4], ['c5', 1],
         ['e5', 2]]
      )
    end

    it 'holds the position, clock, eval and comment of a move' do
      expect(steps[2]).to match(
        [1, 'rnbqkb1r/pppppppp/5n2/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2', 'Nf6', 'g8f6', 281,
         include('text' => 'Provocative.', 'glyphs' => '!?', 'eval' => ['+0.50', be_between(0.5, 0.6)])]
      )
    end

    it "has none of a user's < raw, and loses none of the text" do
      page = game_with_markup.to_html
      expect(page.count('<')).to eq(described_class.new([]).to_html.count('<'))
      expect(embedded(page, 'heading').first['tags']).to include(['White', Pictures::MARKUP], [Pictures::MARKUP, 'x'])
      expect(embedded(page, 'steps').first[1].last).to eq('text' => Pictures::MARKUP)
    end

    it 'takes tags in any encoding and of any class', :untyped do
      page = described_class.new([], { 'White' => "R\xE9ti".b, Black: 'Euwe'.encode('UTF-16LE'), 'Round' => 3 }).to_html
      expect(embedded(page, 'heading').first).to include('title' => 'Réti – Euwe', 'tags' => include(%w[Round 3]))
    end

    it 'takes a side and a title' do
      expect(annotated_game.to_html(flipped: true,
                                    title: 'A & B')).to include(
                                      '<body data-side="black">', '>A &amp; B<'
                                    )
    end

    { '1. f3 e5 2. g4 Qh4# 0-1' => 'Black won by checkmate',
      '[Termination "Normal"] 1. e4 1-0' => 'Black resigned',
      '[Termination "time forfeit"] 1. e4 0-1' => 'White lost on time',
      '[Termination "Time forfeit"] 1. e4 1/2-1/2' => 'Draw, after time ran out',
      '[Termination "Ann won by resignation"] 1. e4 1-0' => 'White won: Ann won by resignation',
      '[Termination "Abandoned"] 0-1' => 'Black won: Abandoned',
      '1. e4 1-0' => 'White won',
      '[Termination "Normal"] 1. e4 1/2-1/2' => 'Draw',
      'Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 1/2-1/2' => 'Draw by repetition',
      '[FEN "7k/8/5K2/6Q1/8/8/8/8 w - - 0 1"] Qg6 1/2-1/2' => 'Draw by stalemate',
      '[FEN "8/8/8/8/8/8/8/N7"] 1-0' => 'White won',
      '[Termination "Unterminated"] 1. e4 *' => nil }.each do |pgn, ending|
      it "says #{ending.inspect} of #{pgn}" do
        expect(embedded(PGN.parse(pgn).first.to_html, 'details').first['ending']).to eq(ending)
      end
    end

    it 'finds berserk clocks only in the tournaments of Lichess', :corpus, :untyped do
      games = PGN.read(corpus('games/lichess.pgn')).select { _1.moves.size > 1 }.each { _1.moves = _1.moves.first(2) }
      berserk = games.select { embedded(_1.to_html, 'steps').first.first[5]&.key?('berserk') }
      expect(berserk.map { _1.tags['Event'] }).to all(include('tournament')).and have_attributes(size: be > 3)
    end

    it 'keeps a name that runs from right to left from turning the title round' do
      expect(described_class.new([], White: "a\u2069\u202Eb", Black: 'c').to_html)
        .to include("<title>\u2068a\u202Eb\u2069 – c</title>")
    end

    it 'raises on an illegal move in a variation' do
      expect { PGN.parse('1. e4 (1. e5) *').first.to_html }.to raise_error(PGN::IllegalMoveError, /e5/)
    end

    it 'refuses a variation that holds itself' do
      game = described_class.new(%w[e4])
      game.moves.first.variations << game.moves
      expect { game.to_html }.to raise_error(PGN::InvalidArgumentError, /holds itself/)
    end

    it 'does not recurse on deep variations' do
      game = PGN.parse("#{'Nf3 (Nf3 Nf6 (Nf6 Ng1 (Ng1 Ng8 (Ng8 ' * 250}e4#{')' * 1000} *").first
      page = Fiber.new { game.to_html }.resume # A fiber's stack is small.
      expect(embedded(page, 'steps').first.last.last).to eq('depth' => 1000)
    end
  end

  describe '#play' do
    def screens(keys, game = annotated_game, **options)
      output = StringIO.new(+'')
      game.play(input: StringIO.new(keys), output:, **options)
      output.string.split(/q quit\n\n/)
    end

    def moves(keys) = screens(keys).map { |screen| screen.lines[12].chomp.split('  ').first }

    it 'prints plain boards when it has no terminal, until the input ends' do
      expect(screens('dd').last).to start_with(<<~TEXT)
        First player – Second player

        8 ♜ ♞ ♝ ♛ ♚ ♝ _ ♜
        7 ♟ ♟ ♟ ♟ ♟ ♟ ♟ ♟
        6 _ _ _ _ _ ♞ _ _
        5 _ _ _ _ _ _ _ _
        4 _ _ _ _ ♙ _ _ _
        3 _ _ _ _ _ _ _ _
        2 ♙ ♙ ♙ ♙ _ ♙ ♙ ♙
        1 ♖ ♘ ♗ ♕ ♔ ♗ ♘ ♖
          a b c d e f g h

        1... Nf6!?  +0.50
        Instead: e5, c5
        Provocative.
      TEXT
    end

    it 'steps by letter and by arrow, stays inside the game, and quits on q' do
      expect(moves("ad\e[C\eOD\n\xFF\e\eGdgqd"))
        .to eq(['White to move', 'White to move', '1. e4', '1... Nf6!?', '1. e4', '7... O-O', '7... O-O',
                'White to move'])
    end

    it 'enters variations' do
      expect(moves("dd\e[Bds\e[F").last(4)).to eq(['1... e5', '2. Nf3', '2. f4', '2... exf4'])
    end

    it 'flips the board' do
      expect(screens('f', flipped: true).map { _1.lines[2].chomp }).to eq(['1 ♖ ♘ ♗ ♔ ♕ ♗ ♘ ♖', '8 ♜ ♞ ♝ ♛ ♚ ♝ ♞ ♜'])
    end

    it "sends none of a user's control characters" do
      game = described_class.new(['e4'], { 'White' => "A\e[2J" }, nil, nil, "B\a\u009B2J")
      expect(screens('', game).first).to include('A [2J', 'B  2J')
    end

    it 'uses the standard streams' do
      stdin = $stdin
      $stdin = StringIO.new('d')
      expect { annotated_game.play }.to output(/^1\. e4/).to_stdout
    ensure
      $stdin = stdin
    end

    it 'raises on an illegal move before it draws anything' do
      expect { screens('', described_class.new(%w[e4 e4])) }.to raise_error(PGN::IllegalMoveError)
    end

    it 'refuses what is no stream', :untyped do
      expect { annotated_game.play(input: nil) }.to raise_error(PGN::WrongTypeError, /input/)
    end

    context 'with a terminal' do
      # Yields once the first board is up. Gives all that was shown, and what was raised.
      def in_terminal(keys, game = annotated_game, **environment)
        %w[pty io/console].each { require _1 }
        stub_const('ENV', { 'TERM' => 'xterm' }.merge(environment.transform_keys(&:to_s)))
        PTY.open do |outside, terminal|
          terminal.winsize = [20, 60]
          settings = -> { IO.popen(%w[stty -g], in: terminal, &:read) }
          before = settings.call
          user = Thread.new { type(outside, keys) }
          error = attempt { game.play(input: terminal, output: terminal) }
          expect(settings.call).to eq(before)
          terminal.write("\0")
          [user.value, error]
        end
      end

      def type(outside, keys)
        first = outside.gets('quit')
        outside.write(keys)
        (first + outside.gets("\0", chomp: true)).force_encoding('UTF-8')
      end

      def attempt
        yield
      rescue PGN::Error => e
        e
      end

      it 'draws in colour on the alternate screen, and restores the terminal' do
        shown, = in_terminal('dq')
        expect(shown).to start_with("\e[?1049h\e[?25l").and end_with("\e[?25h\e[?1049l")
        expect(shown).to match(/\e\[48;5;\d+;38;5;231m ♚ /).and include('1. e4')
      end

      it 'has no colour with NO_COLOR' do
        shown, = in_terminal("d\C-c", NO_COLOR: '1')
        expect(shown).to include('♔')
        expect(shown).not_to match(/\e\[[\d;]*m/)
      end

      it 'sends no escapes to a dumb terminal' do
        expect(in_terminal('dq', TERM: 'dumb').first).to match(/\A[^\e]*1\. e4[^\e]*\z/)
      end

      it 'restores the terminal after an error' do
        expect(in_terminal('ds',
                           PGN.parse('1. e4 (1. e5) *').first)).to match([end_with("\e[?1049l"), PGN::IllegalMoveError])
      end

      it 'cuts a long comment to keep the board on the screen' do
        shown, = in_terminal('q', described_class.new([], nil, nil, nil, 'word ' * 500), NO_COLOR: '1')
        expect(shown.lines.size).to eq(20)
        expect(shown).to include('…')
      end
    end
  end
end
