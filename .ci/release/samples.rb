# frozen_string_literal: true

module Release
  # What each release stores: one of every kind of game and position.
  module Samples
    OBJECT = %w[Marshal YAML].freeze
    GAME = [*OBJECT, 'to_h', 'JSON', 'PGN', 'export PGN'].freeze
    CHESS960 = 'bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9'

    GAMES = {
      'an annotated game' => <<~'PGN',
        [Event "The \"Open\" in C:\\chess"]
        [White "Réti, Richard"]
        [Black "Алехин, Александр"]
        [Result "1/2-1/2"]
        [Date "1925.??.??"]
        [Own_Tag "kept"]

        {Before the first move} 1. e4! {[%clk 0:03:27.5] [%emt 0:00:04] [%eval 0.25,18] Best by test}
        ({Or} 1. d4 $14 d5 (1... Nf6 2. c4 (2. Nf3?!)) 2. c4) (1. c4) 1... e5 {[%cal Gg1f3,Rd1h5] [%csl Yd5] ½ 象棋}
        2. Nf3 $1 $18 ; a {brace} inside
        2... Nc6 {[%eval #-3]} 1/2-1/2
      PGN
      'a game from a position' => <<~PGN,
        [SetUp "1"]
        [FEN "r3k3/1P6/8/8/5p2/8/4P3/4K2R b Kq - 3 40"]

        40... Kd7 41. e4 fxe3 42. O-O Kc7 43. bxa8=N+ *
      PGN
      'a Chess960 game' =>
        "[Variant \"Chess960\"]\n[FEN \"1r2k1r1/8/8/8/8/8/8/1R2K1R1 w GBgb - 0 1\"]\n\n1. O-O-O Kf7 *",
      'a game with a null move' => '1. e4 -- 2. d4 *',
      'a game without moves' => "[White \"a\"]\n[Result \"0-1\"]\n\n0-1"
    }.freeze

    class << self
      # @return [Hash{String => Array(Object, Array<String>)}] each sample, and the forms to store it in
      def all
        games = GAMES.transform_values { |text| PGN.parse(text).first }.merge(built_games)
        { **games.transform_values { [_1, GAME] }, **positions.transform_values { [_1, OBJECT] },
          'a list of moves' => [games['an annotated game'].moves, OBJECT],
          'an opening' => [PGN.parse('1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Nf6 1/2-1/2').first, ['Polyglot']],
          'a test position' => [PGN::EPD.new('6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; dm 1; id "a; b";'), ['EPD']] }
      end

      private

      def built_games
        edited = PGN.parse('1. e4 e5 *').first
        edited.root.play('d4').tap { |node| node.clock = 61 }.promote_to_main
        { 'a game made in Ruby' => PGN::Game.new(%w[f3 e5 g4 Qh4#]),
          'an edited game' => edited.finish('1-0', termination: 'time forfeit') }
      end

      def positions
        { 'the starting position' => PGN::Position.start,
          'an en passant position' => %w[e4 a6 e5 d5].reduce(PGN::Position.start, :move),
          'a Chess960 position' => PGN::Position.from_fen(CHESS960, chess960: true),
          'a position without kings' => PGN::FEN.new('8/8/8/3q4/8/8/8/8 b - - 0 7').to_position,
          'a FEN' => PGN::FEN.new(CHESS960, chess960: true), 'a board' => PGN::Board.start }
      end
    end
  end
end
