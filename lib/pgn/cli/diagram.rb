# frozen_string_literal: true

require_relative 'game_command'

module PGN
  module CLI
    # Draws a position as SVG or PNG, or a game as a GIF.
    class Diagram < GameCommand
      USAGE = '[options] FEN | --moves MOVES | --game FILE'
      EXAMPLE = <<~TEXT
        pgn2 diagram '6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1' --arrow a1a8 -o mate.svg
        pgn2 diagram --moves '1. e4 c5' --flip -o sicilian.png
        pgn2 diagram --variant crazyhouse --moves '1. e4 d5 2. exd5 Qxd5' -o pockets.svg
        pgn2 diagram --game games.pgn --player Morphy --ply 31 -o sacrifice.png
        pgn2 diagram --game games.pgn --games 2 -o second.gif
      TEXT
      FORMATS = %w[svg png gif].freeze
      MARKS = { last_move: '--last-move', arrows: '--arrow', highlights: '--highlight' }.freeze
      private_constant :FORMATS, :MARKS

      private

      def define_options(parser)
        @options = {}
        parser.on('--moves MOVES', 'Play these first, from the FEN or the start') { |moves| @moves = moves }
        parser.on('--game FILE', 'Draw the first game of FILE, or the first that is chosen') { |path| @path = path }
        parser.on('--ply N', "The game's position after N half-moves (default: its last)") do |text|
          @ply = whole_number(text, '--ply')
        end
        look_options(parser)
        mark_options(parser)
        format_options(parser)
        reading_options(parser)
        choosing_options(parser)
      end

      def look_options(parser)
        parser.on('--size PIXELS', 'The width and height (default: 400)') { |size| @size = size }
        parser.on('--flip', '--flipped', 'Put Black at the bottom') { @options[:flipped] = true }
        parser.on('--no-flip', "Put White there, whatever a game's Orientation tag says") { @options[:flipped] = false }
        parser.on('--no-coordinates', 'Leave out the ranks and files') { @options[:coordinates] = false }
        parser.on('--title TEXT', 'Name an SVG diagram, for screen readers') { |title| @options[:title] = title }
      end

      def mark_options(parser)
        parser.on('--last-move MOVE', 'Tint a move, such as e2e4') { |move| @options[:last_move] = move }
        parser.on('--arrow ARROWS', 'Such as e2e4,Rd1h5: G, R, Y or B gives a colour') do |list|
          (@options[:arrows] ||= []).concat(words(list))
        end
        parser.on('--highlight SQUARES', 'Such as e4,Rf7') { |list| (@options[:highlights] ||= []).concat(words(list)) }
      end

      def format_options(parser)
        output_option(parser)
        parser.on('--to FORMAT', 'svg, png or gif (default: as FILE is named, or svg)') do |name|
          @format = FORMATS.find { _1.casecmp?(name) } || raise(UsageError, "--to takes svg, png or gif, not '#{name}'")
        end
        parser.on('--delay SECONDS', 'How long a GIF shows each move (default: 1)') do |text|
          @options[:delay] = Float(text, exception: false) || text
        end
      end

      def criteria_options = super.except(:moves)

      def output_format
        named = output_path && Destination::Names.extension(output_path)
        (@format || FORMATS.find { _1 == named } || 'svg').to_sym
      end

      def origin(arguments) = @path ? super([@path]) : { also_read: arguments }

      def call(arguments)
        # With no game to choose, --variant names the rules.
        @variant = criteria.delete(:variant) unless @path
        check_subject(arguments)
        check_format
        return draw_game if @path

        picture = draw_moves(starting_position(arguments))
        with_output { |out| write(out, picture) }
        OK
      end

      def check_subject(arguments)
        if @path
          refuse('--game takes the place of a FEN and --moves') if arguments.any? || @moves
        elsif game_options?
          refuse('--ply, and the options that read and choose games, need --game FILE')
        elsif arguments.empty? && !@moves && !@variant
          refuse('diagram needs a FEN, --moves or --game')
        end
      end

      def game_options? = @ply || choosing? || @rejects_path || reader_options.any?

      def check_format
        sizes = { svg: Render::Diagram::SIZES, png: Render::Raster::PNG_SIZES, gif: Render::Raster::GIF_SIZES }
        @options[:size] = whole_number(@size, '--size', sizes.fetch(output_format)) if @size
        refuse('a picture would garble the terminal, so add -o FILE') if output_format != :svg && on_screen?
        if output_format == :gif
          MARKS.each { |name, flag| refuse("#{flag} is for one position, not a GIF") if @options.key?(name) }
        elsif @options.key?(:delay)
          refuse('--delay is for a GIF')
        end
      end

      def refuse(reason) = raise(UsageError, "#{reason}. See 'pgn2 diagram --help'.")

      # A bad first game must not pass its turn to the second.
      def draw_game
        criteria[:games] = '1' unless choosing?
        criteria[:limit] ||= 1
        with_games([@path]) do |out|
          game = first_game
          @options = { flipped: Render::Caption.orientation(game) == :black, **@options }
          steps = Render::Step.main_line(game, @ply)
          write(out, draw(steps, Render::Diagram.options_for(steps.last)))
        end
      end

      def first_game
        first = nil
        each_game { |game| first ||= game }
        return first if first

        mention_choice
        raise bad_games.zero? ? UsageError : CorruptFileError, "found no game to draw in #{Text.utf8(@path)}"
      end

      # A diagram need not be a legal position, and an unquoted FEN arrives in pieces.
      def starting_position(arguments)
        fen = arguments.map { Text.utf8(_1) }.join(' ')
        return Position.start(variant: @variant) if arguments.empty? || fen == 'startpos'

        refuse("#{fen} is not a FEN. To draw a game, put --game before its file") if fen.match?(/\.pgn\w*(\.\w+)?\z/i)
        FEN.new(fen, variant: @variant).to_position
      end

      def draw_moves(start)
        moves = words(Text.utf8(@moves || '').gsub(/\d+\.+/, ' '))
        steps = Render::Step.new(start, nil).line(moves)
        draw(steps, { last_move: steps.last.squares })
      end

      # @param own [Hash] the options of the last step, which those that were given replace
      def draw(steps, own)
        return Render::Raster.gif(steps, **@options.except(:title)) if output_format == :gif

        position = steps.last.position
        output_format == :png ? position.to_png(**own, **@options) : position.to_svg(**own, **@options)
      end

      def write(out, picture)
        out.binmode if output_format != :svg && out.respond_to?(:binmode)
        out.write(picture)
      end

      def words(list) = Text.utf8(list).scan(/[^,\s]+/)
    end
  end
end
