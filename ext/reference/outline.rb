# frozen_string_literal: true

require_relative 'source'

module Reference
  # A class or module and all within it, as plain Ruby with empty methods.
  class Outline
    def initialize(owner, name, location)
      @owner = owner
      @name = name
      @location = location
    end

    def to_s = "#{lines.join("\n")}\n"

    protected

    def lines
      [*comment, opening, *mixins, *class_methods, *instance_methods, *constants, 'end', '']
    end

    private

    # A class may be opened in several files. Ruby remembers the first, which need not be the one with the comment.
    def comment
      methods = @owner.instance_methods(false).map { @owner.instance_method(_1) } +
                @owner.singleton_methods(false).map { @owner.method(_1) }
      openings = methods.filter_map { _1.source_location&.first }.uniq.map { Source.opening(@name, _1) }
      [Source.at(@location), *openings].map(&:comment).max_by(&:size)
    end

    def opening = @owner.is_a?(Class) ? "class #{@name} < #{parent.name}" : "module #{@name}"

    # The nearest superclass with a page of its own, where `ri` looks for what is inherited.
    def parent
      @parent ||= @owner.ancestors.drop(1).grep(Class).find { |ancestor| public?(ancestor) } || Object
    end

    def public?(ancestor)
      ancestor.name&.split('::')&.reduce(Object) do |outer, name|
        outer.const_get(name) if outer&.constants&.include?(name.to_sym)
      end
    end

    def mixins = ((@owner.ancestors - parent.ancestors) & [Comparable, Enumerable]).map { "include #{_1}" }

    def class_methods
      methods = @owner.public_methods.sort.to_h { ["self.#{_1}", @owner.method(_1)] }
      methods['self.new'] = @owner.instance_method(:initialize) if @owner.respond_to?(:new)
      # Ruby itself gives each Struct some.
      entries(methods.select { |_, method| method.source_location }, parent.singleton_class.ancestors)
    end

    def instance_methods = entries(@owner.public_instance_methods.sort.to_h { [_1, @owner.instance_method(_1)] }, [])

    def entries(methods, inherited)
      methods.flat_map do |name, method|
        next [] if !own?(method.owner) || (inherited + parent.ancestors).include?(method.owner)

        source = Source.at(method.source_location)
        [*(method.source_location ? source.comment : member_comment(name)), "def #{name}#{source.parameters(method)}",
         'end', '']
      end
    end

    def own?(owner) = owner.inspect.match?(/\A(?:#<Class:)?PGN\b/)

    def member_comment(name) = "# The member +#{name.to_s.chomp('=')}+ of #{@owner.name}."

    # Those of a private mixin count, because a program can reach them.
    def constants
      holders = (@owner.ancestors - parent.ancestors).select { own?(_1) }
      holders.flat_map { _1.constants(false) }.uniq.sort.flat_map { constant(_1) }
    end

    def constant(name)
      value = @owner.const_get(name)
      location = @owner.const_source_location(name)
      return Outline.new(value, name, location).lines if value.is_a?(Module) && own?(value)

      [*Source.at(location).comment, "#{name} = nil", '']
    end
  end
end
