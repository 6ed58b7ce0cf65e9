# frozen_string_literal: true

# No source is named: `bundle install --local` resolves against the gems that bin/setup installs.
gemspec

gem 'rake', '~> 13.0'
gem 'rake-compiler', '~> 1.2'
gem 'rspec', '~> 3.12'
# New releases bring new rules, so this follows Debian's, which CI runs.
gem 'rubocop', '~> 1.39.0'
