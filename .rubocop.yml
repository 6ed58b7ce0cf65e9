inherit_mode:
  merge:
    - Include

AllCops:
  TargetRubyVersion: 3.1
  NewCops: enable
  SuggestExtensions: false
  Include:
    - '.ci/**/*.rb'
  Exclude:
    - '**/target/**/*'
    - 'tmp/**/*'
    - 'pkg/**/*'
    - 'reference/*'

# Example groups are long by nature, and so are lists of options and of benchmark rows.
Metrics/BlockLength:
  Exclude:
    - 'spec/**/*'
    - 'bench/rows/*'

# Walks with an explicit stack read best in one piece; the defaults would scatter them.
Metrics/MethodLength:
  Max: 20
Metrics/AbcSize:
  Max: 26
Metrics/CyclomaticComplexity:
  Max: 10
Metrics/PerceivedComplexity:
  Max: 10
Metrics/ClassLength:
  Max: 160
Metrics/ModuleLength:
  Max: 160

# Position.new has a parameter for each field of a FEN, all five of Game.new are optional, and keywords name themselves.
Metrics/ParameterLists:
  Max: 6
  MaxOptionalParameters: 5
  CountKeywordArgs: false

# `to` is the chess word for a move's target, and `io` is Ruby's.
Naming/MethodParameterName:
  MinNameLength: 2

# The pool hands every exception of a worker to the thread that waits for it, which raises it.
Lint/RescueException:
  Exclude:
    - lib/pgn/internal/engine_pool.rb
