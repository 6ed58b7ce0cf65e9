# frozen_string_literal: true

RSpec.describe 'pgn2 solve', :engines do
  # Engines write logs to their working folder.
  around { |example| Dir.mktmpdir { |folder| Dir.chdir(folder) { example.run } } }

  %w[sjeng hoichess phalanx].each do |engine|
    it "scores the sample mates of #{engine}, which has its own way to report them" do
      run = pgn2('solve', File.join(CommandLine::ROOT, 'data/samples/mates.epd'), '-e', engine,
                 *%w[--protocol xboard --depth 6 --threads 1])
      expect(run.stdout.scan(/ (#\S+)$/).flatten).to eq(%w[#1 #1 #1 #2 #2])
      expect(run).to have_attributes(status: 0, stdout: end_with("Solved 5 of 5\n"))
    end
  end
end
