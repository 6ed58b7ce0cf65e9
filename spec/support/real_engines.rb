# frozen_string_literal: true

# Specs that need more of Debian's engines are tagged `:engines`, and run only with `--tag engines`.
RSpec.configure { |config| config.filter_run_excluding :engines }
