# frozen_string_literal: true

require 'open3'
require_relative 'keywords'

module Release
  # What a Ruby program can reach in the loaded gem: constants, ancestors, methods, arguments and keywords.
  class Api
    LIBRARY = File.dirname($LOAD_PATH.resolve_feature_path('pgn').last)
    # A method with `*rest` is said to take up to this many.
    MOST_ARGUMENTS = 8
    # Prints each name that resolves as the first thing that a program does.
    FIRST_USE = <<~RUBY
      ARGV.each do |name|
        Process.wait(fork { eval(name) && puts(name) rescue nil })
      end
    RUBY

    # @param promised_only [Boolean] leave out the methods and files that are marked `@api private`
    def initialize(promised_only: false)
      @promised_only = promised_only
      @constants = {}
      collect('PGN', PGN, [])
      @modules = @constants.select { |_, value| value.is_a?(Module) }
    end

    # @return [Hash{String => Array<String>}] what is true of each constant and method
    def facts
      constants = @constants.to_h { |name, value| [name, value.is_a?(Module) ? of_module(name, value) : [kind(value)]] }
      constants.merge(public_calls.to_h { |name, method| [name, of_method(name, method)] })
    end

    # @return [Array<String>] such as `PGN::Game#push` and `PGN.read`
    def method_names = public_calls.keys

    # @return [Array<String>] the methods that take `**options`, but have no call to show which
    def unproven
      public_calls.select { |name, method| method.parameters.assoc(:keyrest) && !Keywords::CALLS.key?(name) }.keys
    end

    private

    # Inherited constants count: `Arrow::COLORS` is reachable although its module is private.
    def collect(name, value, outer)
      @constants[name] = value
      return unless value.is_a?(Module) && value.name&.start_with?('PGN') && !outer.include?(value)

      value.ancestors.select { own?(_1) }.flat_map { _1.constants(false) }.uniq.sort.each do |inner|
        collect("#{name}::#{inner}", value.const_get(inner), [*outer, value])
      end
    end

    def own?(owner) = owner.singleton_class? ? owner.inspect.start_with?('#<Class:PGN') : owner.name&.start_with?('PGN')

    def kind(value) = "is a #{value.class}"

    def of_module(name, value)
      [kind(value), *ancestors(value).map { "is under #{_1}" }, *("require '#{feature(name)}'" if feature(name)),
       *("needs only require 'pgn'" if first_uses.include?(name))]
    end

    # Ruby's own, and for an error every name that rescues it.
    def ancestors(value)
      foreign = (value.ancestors - Object.ancestors).reject { own?(_1) }.filter_map(&:name)
      value <= Exception ? foreign + @modules.select { |_, other| value <= other }.keys : foreign
    end

    def feature(name)
      @features ||= Dir.glob('**/*.rb', base: LIBRARY).to_h { [_1.delete('_'), _1.delete_suffix('.rb')] }
      @features["#{name.downcase.gsub('::', '/')}.rb"] unless exempt?(name)
    end

    def first_uses
      @first_uses ||= Open3.capture2(RbConfig.ruby, '-I', LIBRARY, '-rpgn', '-e', FIRST_USE, *@modules.keys).first.split
    end

    def public_calls
      @public_calls ||= @modules.reject { |name, _| exempt?(name) }.flat_map { |name, value| calls_of(name, value) }
                                .reject { |_, method| @promised_only && marked?(method.source_location) }.to_h
    end

    def calls_of(name, value)
      calls = value.public_methods.map { ["#{name}.#{_1}", value.method(_1)] } +
              value.public_instance_methods.map { ["#{name}##{_1}", value.instance_method(_1)] }
      calls.select! { |_, method| own?(method.owner) && method.name != :new }
      # Ruby itself gives these to a Struct, and they differ between its versions.
      calls.reject! { |label, method| value < Struct && label.include?('.') && !method.source_location }
      creator = value.instance_method(:initialize) if value.respond_to?(:new)
      creator && own?(creator.owner) ? [*calls, ["#{name}.new", creator]] : calls
    end

    def of_method(name, method)
      kinds = method.parameters.map(&:first)
      least = kinds.count(:req)
      most = kinds.include?(:rest) ? MOST_ARGUMENTS : least + kinds.count(:opt)
      named = method.parameters.filter_map { |kind, keyword| keyword if %i[key keyreq].include?(kind) }
      [*(least..most).map { "takes #{_1}" }, *(named | Keywords.accepted(name)).map { "takes #{_1}:" },
       *('needs no keyword' unless kinds.include?(:keyreq))]
    end

    def exempt?(name)
      outer = name.rpartition('::').first
      @promised_only && !outer.empty? && (exempt?(outer) || marked_module?(name))
    end

    # A module may be opened in several files, of which Ruby remembers one.
    def marked_module?(name)
      methods = @modules[name].instance_methods(false).map { @modules[name].instance_method(_1) }
      files = [Object.const_source_location(name), *methods.map(&:source_location)].filter_map { _1&.first }.uniq
      opening = /@api private\n(?: *#.*\n)* *(?:class|module) #{name[/\w+\z/]}\b/
      files.any? { |file| file && File.extname(file) == '.rb' && File.read(file).match?(opening) }
    end

    def marked?(location)
      path, line = location
      return false unless path && File.file?(path)

      File.readlines(path).first(line - 1).reverse.take_while { _1.match?(/\A *#/) }.any?(/@api private/)
    end
  end
end
