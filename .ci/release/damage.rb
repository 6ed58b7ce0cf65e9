# frozen_string_literal: true

# Breaks the loaded gem in each way that check.rb must notice. damage.txt has what it must then say.
require 'pgn'
require 'pgn/cli'
require 'pgn/cli/count'

PGN::Game.undef_method(:uci_moves)
PGN::Board.private_constant(:START)
PGN.__send__(:remove_const, :LimitError)
PGN::LimitError = Class.new(StandardError)

# A keyword that is renamed, one that `**options` refuses, one that it swallows, and an argument that is now needed.
PGN::Game.define_method(:to_html) { |flip: false, title: nil| [flip, title] }
PGN.define_singleton_method(:read) { |source, **options| options[:max_depth] ? raise : foreach(source, **options).to_a }
PGN::Node.define_method(:to_svg) { |**| position.to_svg }
PGN::Score.define_method(:to_cp) { |_scale, mate: 0| mate }

PGN::CLI.const_set(:COMMANDS, PGN::CLI.__send__(:remove_const, :COMMANDS).except('split'))
PGN::CLI::Count.define_method(:own_options) { |parser| parser.on('--lim N') }

PGN::Game.define_method(:marshal_load) { |stored| restore(stored.merge('comment' => nil)) }
PGN::Position.define_method(:init_with) { |_coder| raise 'a new format' }
