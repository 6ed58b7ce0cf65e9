# frozen_string_literal: true

require 'spec_helper'

RSpec.describe PGN::Move do
  nothing = { piece: nil, destination: nil, promotion: nil, capture: false, disambiguation: nil, castle: nil,
              check: nil }

  {
    ['e4', :white] => { piece: 'P', destination: 'e4', pawn?: true, white?: true, black?: false },
    ['bxc3', :black] => { piece: 'p', destination: 'c3', capture: true, disambiguation: 'b', black?: true },
    ['Nbd7+', :black] => { piece: 'n', destination: 'd7', disambiguation: 'b', check: '+', check?: true, pawn?: false },
    ['R1a3!?', :white] => { piece: 'R', destination: 'a3', disambiguation: '1' },
    ['Qh4xe1#', :white] => { piece: 'Q', destination: 'e1', disambiguation: 'h4', capture: true, check: '#',
                             checkmate?: true, check?: false },
    ['a1=Q', :black] => { piece: 'p', destination: 'a1', promotion: 'q' },
    ['O-O+', :white] => { castle: 'K', check: '+' },
    ['0-0-0', :black] => { castle: 'q' },
    ['--', :white] => {},
    ['nonsense', :white] => {},
    ["\xFF", :white] => {}
  }.each do |(san, player), parts|
    it "takes #{san.inspect} apart" do
      expect(described_class.new(san, player)).to have_attributes(san:, player:, **nothing, **parts)
    end
  end

  it 'never raises', :untyped do
    expect(described_class.new(nil, nil)).to have_attributes(nothing)
  end
end
