# frozen_string_literal: true

# An example tagged `:gc_stress` runs with a collection at every allocation, so keep it small.
module GcStress
  # Minor collections only. They free a young object that native code holds unmarked, at a fraction of the cost.
  MINOR_ONLY = 1

  # Moves every object that can move. Call it between making a native object and using it.
  def compact_heap
    stress = GC.stress
    GC.stress = false
    growth = RUBY_VERSION < '3.2' ? :double_heap : :expand_heap
    # This grows the heap for good, which slows every later collection, so it is done once.
    GcStress.first_compaction? ? GC.verify_compaction_references(toward: :empty, growth => true) : GC.compact
  ensure
    GC.stress = stress
  end

  def self.first_compaction? = (@compactions = @compactions.to_i + 1) == 1
end

RSpec.configure do |config|
  config.include GcStress
  # Compacting first moves whatever the extension cached in earlier examples.
  config.before(:each, :gc_stress) do
    compact_heap
    GC.stress = GcStress::MINOR_ONLY
  end
  config.after(:each, :gc_stress) { GC.stress = false }
end
