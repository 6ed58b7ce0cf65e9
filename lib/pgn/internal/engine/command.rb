# frozen_string_literal: true

module PGN
  class Engine
    # How to start an engine's program: its words, working folder and environment.
    # @api private
    class Command
      # Debian installs engines here, and leaves it out of many a PATH.
      GAMES_FOLDER = '/usr/games'

      def initialize(command, chdir: nil, env: nil)
        program, *@arguments = (command.is_a?(Array) ? command : [command]).map { |word| text(word, 'a command') }
        raise InvalidArgumentError, 'the command is empty' if program.to_s.empty?

        @program = program
        @env = environment(env || {})
        # Both are made absolute now, so that a restart finds them wherever Ruby has gone since.
        @folder = chdir && File.absolute_path(text(chdir, 'chdir'))
        @path = locate(program)
      end

      def name = File.basename(Text.utf8(@program))

      # The two-element form keeps a shell out.
      # @return [Integer] the process
      def spawn(**options) = Process.spawn(@env, [@path, @path], *@arguments, **{ chdir: @folder }.compact, **options)

      def to_s = "'#{Text.utf8(@program)}'#{" in #{Text.utf8(@folder)}" if @folder}"

      private

      def text(word, meaning)
        word = word.to_path if word.respond_to?(:to_path)
        raise WrongTypeError, "#{meaning} is made of Strings, not #{word.class}" unless word.is_a?(String)
        raise InvalidArgumentError, "#{meaning} holds a NUL" if word.b.include?("\0")

        word
      end

      def environment(variables)
        raise WrongTypeError, "env must be a Hash, not #{variables.class}" unless variables.is_a?(Hash)

        variables.to_h do |name, value|
          name = text(name.to_s, 'env')
          Arguments.refuse(name, 'the name of a variable') if name.empty? || name.b.include?('=')
          [name, value.nil? ? nil : text(value.to_s, 'env')]
        end
      end

      # A path that is not found from here is left to be tried from the working folder.
      def locate(program)
        search_path = (@env['PATH'] || ENV.fetch('PATH', '')).split(File::PATH_SEPARATOR).reject(&:empty?)
        folders = program.b.include?('/') ? ['.'] : [*search_path, GAMES_FOLDER]
        paths = folders.map { |folder| File.absolute_path(program, folder) }
        paths.find { |path| File.file?(path) && File.executable?(path) } || program
      end
    end
    private_constant :Command
  end
end
