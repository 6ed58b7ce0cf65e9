# frozen_string_literal: true

require 'open3'

RSpec.describe 'The runner of the examples in the manual' do
  # @return [String, nil] its complaint about a page of these blocks
  def complaint(*blocks)
    Dir.mktmpdir do |folder|
      page = File.join(folder, 'page.md')
      File.write(page, blocks.map { |language, code| "```#{language}\n#{code.chomp}\n```\n" }.join("\n"))
      _, messages, status = Open3.capture3(RbConfig.ruby, File.join(CommandLine::ROOT, '.ci/examples/run.rb'), page)
      messages unless status.success?
    end
  end

  it 'passes a true page, whose blocks share their variables and their folder' do
    claims = <<~RUBY
      total = two +
              1 # => 3
      [total].map do |number|
        number * 2 # => 6
      end # => [6]
      '# => é' # => "# => é"
      { white: 1 }
      # => {white: 1}
      File.write('note.txt', "a\\nb\\nc\\n")
    RUBY
    session = "$ cat \\\n  note.txt\na\n...\n$ pgn2 --version\npgn2 #{PGN::VERSION}\n$ test -f data/samples/mates.epd"
    expect(complaint(['ruby', 'two = 2'], %w[text raise], ['ruby', claims], ['console', session])).to be_nil
  end

  {
    'a wrong value' => ['ruby', "1\n1 + 1 # => 3", 'page.md:3: the page says 3, but it is 2'],
    'a claim that never runs' => ['ruby', "if false\n  1 # => 1\nend", 'page.md:3: this line never ran'],
    'an exception' => ['ruby', 'PGN.nonsense', /page.md:2.*NoMethodError/],
    'wrong output' => ['console', "$ echo one\ntwo", 'page.md:2: echo one'],
    'a command that fails in silence' => ['console', '$ false', 'exited 1']
  }.each do |fault, (language, code, message)|
    it "reports #{fault}" do
      expect(complaint([language, code])).to match(message)
    end
  end
end
