# frozen_string_literal: true

source 'https://rubygems.org'

gemspec

gem 'rake', '~> 13.0'
gem 'rake-compiler', '~> 1.2'
gem 'rspec', '~> 3.12'
# New releases bring new rules, so this follows Debian's, which CI runs.
gem 'rubocop', '~> 1.39.0'
