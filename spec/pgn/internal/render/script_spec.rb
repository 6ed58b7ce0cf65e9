# frozen_string_literal: true

RSpec.describe "Linking the viewer's modules" do
  def link(sources) = PGN.const_get(:Render)::Script.new { sources.fetch(_1.to_sym) }.link('main')

  it 'writes each module once, after those that it imports' do
    script = link(main: "import { a } from './a.js';\nimport { b } from './b.js';\nrun();\n",
                  a: "import { b } from './b.js';\nexport const a = 1;\n", b: "export function b() {}\n")
    expect(script.scan(/function b|const a =|run\(\)|import|export/)).to eq(['function b', 'const a =', 'run()'])
  end

  { { main: "import { a } from './b.js';\n", b: "const a = 1;\n" } => 'main.js imports a, which b.js does not export',
    { main: "import { a } from './main.js';\n" } => 'main.js imports itself',
    { main: "export default 1;\n" } => 'cannot be linked' }.each do |sources, fault|
    it("says that #{fault}") { expect { link(sources) }.to raise_error(PGN::InternalError, include(fault)) }
  end
end
