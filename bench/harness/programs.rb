# frozen_string_literal: true

require 'fileutils'
require 'open3'

module Bench
  # Starts our command and the peers. A peer is built or installed when it is first asked for.
  module Programs
    PEERS = File.expand_path('../peers', __dir__)
    PGN2 = File.expand_path('../../exe/pgn2', __dir__)
    # What pgn2_core's cpu.rs turns on at run time, by the names of /proc/cpuinfo and of rustc.
    CPU_FEATURES = { 'avx2' => 'avx2', 'bmi1' => 'bmi1', 'bmi2' => 'bmi2', 'abm' => 'lzcnt',
                     'popcnt' => 'popcnt' }.freeze
    # What perft alone adds to those.
    AVX512_FEATURES = { 'avx512f' => 'avx512f', 'avx512_vpopcntdq' => 'avx512vpopcntdq' }.freeze

    # @param exits [Array<Integer>] the exit statuses that are no failure
    # @return [String] the program's standard output
    def run(*words, env: {}, stdin: '', exits: [0])
      env = { 'PATH' => "#{ENV.fetch('PATH')}:/usr/games" }.merge(env)
      output, messages, status = Open3.capture3(env, *words.flatten.map(&:to_s), stdin_data: stdin)
      unless exits.include?(status.exitstatus)
        raise Failure, "#{words.join(' ')}: #{status}\n#{messages}#{output[0, 500]}"
      end

      output.force_encoding(Encoding::UTF_8)
    end

    def pgn2(*arguments, **options) = run(RbConfig.ruby, PGN2, *arguments, **options)

    # Call it outside `theirs`, so that the build is not timed.
    # @return [String] the path of the program built from peers/rust/src/bin/NAME.rs
    def rust_peer(name, avx512: false, portable: false)
      target = File.join(SCRATCH, ['target', ('avx512' if avx512), ('portable' if portable)].compact.join('-'))
      # A quick profile chosen for our own builds must not slow a peer.
      env = ENV.keys.grep(/\ACARGO_PROFILE_/).to_h { |key| [key, nil] }
      env['RUSTFLAGS'] = portable ? '' : cpu_flags(avx512)
      run('cargo', 'build', '--release', '--locked', '--manifest-path', "#{PEERS}/rust/Cargo.toml",
          '--target-dir', target, '--bin', name, env:)
      File.join(target, 'release', name)
    end

    # Call it outside `theirs`, so that the installation is not timed.
    # @return [Array<String>] the words that run peers/python/NAME.py with python-chess at hand
    def python_peer(name)
      venv = File.join(SCRATCH, 'venv')
      wanted = "#{PEERS}/python/requirements.txt"
      installed = "#{venv}/requirements.txt"
      unless File.exist?(installed) && FileUtils.identical?(wanted, installed)
        run('python3', '-m', 'venv', venv)
        run("#{venv}/bin/pip", 'install', '--quiet', '--requirement', wanted)
        FileUtils.cp(wanted, installed)
      end
      ["#{venv}/bin/python", "#{PEERS}/python/#{name}.py"]
    end

    private

    def cpu_flags(avx512)
      flags = File.exist?('/proc/cpuinfo') ? File.read('/proc/cpuinfo')[/^flags.*/].to_s.split : []
      return '' if ENV.key?('PGN2_PORTABLE') || !(CPU_FEATURES.keys - flags).empty?

      features = CPU_FEATURES.values
      features += AVX512_FEATURES.slice(*flags).values if avx512 && !ENV.key?('PGN2_NO_AVX512')
      "-C target-feature=#{features.map { |feature| "+#{feature}" }.join(',')}"
    end
  end
end
