# frozen_string_literal: true

module Bench
  # Prints the results as a Markdown table, each row as it finishes.
  class Table
    HEAD = ['Work', 'Peer', 'Ours', "Peer's", 'Ratio', 'Target', ''].freeze
    FIGURE_WIDTHS = [13, 13, 7, 8, 6].freeze

    class << self
      def race(ours, theirs, target, clock)
        times = [ours, theirs].map { |seconds| "#{format('%.3f', seconds)} s#{' wall' if clock == :wall}" }
        ratio = theirs / ours
        [*times, format('%.2f', ratio), target.to_s, target ? verdict(ratio >= target) : '']
      end

      def figure(value, unit, limit)
        ["#{value.round(1)} #{unit}", '', '', limit ? "< #{limit}" : '', limit ? verdict(value < limit) : '']
      end

      private

      def verdict(met) = met ? 'met' : 'MISSED'
    end

    def initialize(rows)
      @widths = %i[name peer].map { |column| [4, *rows.map { |row| row[column].size }].max } + FIGURE_WIDTHS
    end

    def print_head
      print_cells(HEAD)
      print_cells(@widths.map { |width| '-' * width })
    end

    def print_row(row, figures) = print_cells([row.name, row.peer, *figures])

    private

    def print_cells(cells)
      puts "| #{cells.zip(@widths).map { |cell, width| cell.ljust(width) }.join(' | ')} |"
      $stdout.flush
    end
  end
end
