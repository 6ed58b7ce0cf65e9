# frozen_string_literal: true

require_relative 'engine_options'
require_relative 'progress'

module PGN
  module CLI
    # `pgn2 solve`
    class Solve < Command
      include EngineOptions

      USAGE = '[FILE.epd...] [options]'
      EXAMPLE = 'pgn2 solve suite.epd --engine stockfish --time 0.5'

      # A position with its best moves, the moves to avoid and the distance to mate, of which some may be `nil`.
      Problem = Struct.new(:label, :position, :best, :avoid, :mate) do
        def solved_by?(analysis)
          move = analysis.best_move && position.san(analysis.best_move)
          return false if move.nil? || avoid&.include?(move) || (best && !best.include?(move))

          mate.nil? || analysis.score&.mate.to_i.between?(1, mate)
        end

        def goal = { 'bm' => best, 'am' => avoid, 'dm' => mate }.compact.map { |goal| goal.join(' ') }.join('; ')
      end
      private_constant :Problem

      private

      def define_options(parser)
        @chess960 = false
        engine_options(parser)
        limit_options(parser, { time: 1 })
        parser.on('--chess960', 'Read the positions as Chess960') { @chess960 = true }
        output_option(parser)
        workers_option(parser, 'Positions to search')
      end

      def origin(paths) = super(or_stdin(paths))

      def call(paths)
        @status = OK
        @outcomes = []
        search_limits = limits
        problems = (paths.empty? ? ['-'] : paths).flat_map { |path| read(path) }
        @progress = Progress.new(stderr, total: problems.size, unit: 'positions')
        with_output { |output| solve(problems, search_limits, output) }
        @status
      ensure
        @progress&.clear
      end

      def solve(problems, limits, output)
        EnginePool.open(workers, [player], ->(result) { report(*result, output) }) do |pool|
          problems.each { |problem| pool.add { |solver| [problem, attempt(problem, solver, limits)] } }
        end
        output.puts "Solved #{@outcomes.count(true)} of #{@outcomes.size}"
      end

      def read(path)
        handlers = { on_error: ->(e) { complain(e.message) }, on_warning: ->(warning) { stderr.puts warning.message } }
        records = EPD.read(path == '-' ? stdin : path, chess960: @chess960, **handlers)
        records.each.with_index(1).filter_map do |epd, number|
          problem(epd, "position #{number}")
        rescue InvalidArgumentError => e
          complain("#{Text.utf8(path)}: position #{number}: #{e.message}")
        end
      end

      def problem(epd, label)
        position = epd.to_position.tap(&:native)
        best, avoid = %w[bm am].map { |opcode| epd[opcode]&.then { |moves| Array(moves).map { position.san(_1) } } }
        raise InvalidArgumentError, 'nothing to solve: it has no bm, am or dm' unless best || avoid || epd['dm']

        Engine.check_limits({ mate: epd['dm'] })
        Problem.new(epd['id'] || label, position, best, avoid, epd['dm'])
      end

      # A new game each time keeps the answers the same however the positions are shared out.
      def attempt(problem, solver, limits)
        solver.new_game.analyse(problem.position, mate: problem.mate, multipv: 1, **limits)
      rescue EngineError => e
        e
      end

      def report(problem, analysis, output)
        @progress.update(@outcomes.size + 1) if output_path # Otherwise the lines themselves show it.
        if analysis.is_a?(EngineError)
          @outcomes << false
          output.puts "FAIL  #{problem.label}: no answer, expected #{problem.goal}"
          return complain("#{problem.label}: #{analysis.message}")
        end
        @outcomes << problem.solved_by?(analysis)
        answer = [analysis.best_move ? problem.position.san(analysis.best_move) : 'no move', *analysis.score].join(' ')
        line = "#{problem.label}: #{answer}"
        output.puts @outcomes.last ? "ok    #{line}" : "FAIL  #{line}, expected #{problem.goal}"
      end

      def complain(message)
        @status = BAD_INPUT
        @progress&.clear
        stderr.puts message
      end
    end
  end
end
