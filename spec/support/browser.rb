# frozen_string_literal: true

# Drives headless Chromium. Specs that need it are tagged `:browser`, and run only with `--tag browser`.
module Browser
  FLAGS = %w[--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
             --disable-component-update --disable-sync --disable-dev-shm-usage --hide-scrollbars].freeze

  class << self
    def driver = @driver ||= start

    def folder = @folder ||= Dir.mktmpdir

    def stop
      @driver&.quit
      FileUtils.rm_rf(@folder) if @folder
    end

    private

    def start
      require 'selenium-webdriver'
      # Chromium refuses to start its sandbox as root.
      flags = Process.euid.zero? ? [*FLAGS, '--no-sandbox'] : FLAGS.dup
      options = Selenium::WebDriver::Chrome::Options.new(args: flags, binary: ENV.fetch('CHROMIUM') do
                                                                                find('chromium')
                                                                              end)
      options.logging_prefs = { browser: 'ALL' }
      Selenium::WebDriver.for(:chrome, options:,
                                       service: Selenium::WebDriver::Service.chrome(path: find('chromedriver')))
    end

    def find(program)
      paths = ENV.fetch('PATH').split(File::PATH_SEPARATOR).map { |folder| File.join(folder, program) }
      paths.find { |path| File.executable?(path) } || raise("#{program} is not on the path")
    end
  end

  def browser = Browser.driver

  # Opens the text as a file, as a user would.
  def visit(text, width: 1280, height: 800, scheme: 'light', extension: 'html')
    path = File.join(Browser.folder, "#{Dir.children(Browser.folder).size}.#{extension}")
    File.write(path, text)
    browser.execute_cdp('Emulation.setDeviceMetricsOverride', width:, height:, deviceScaleFactor: 1, mobile: false)
    browser.execute_cdp('Emulation.setEmulatedMedia', features: [{ name: 'prefers-color-scheme', value: scheme }])
    browser.navigate.to("file://#{path}")
  end

  def find(css) = browser.find_element(css:)
  def texts(css) = evaluate("[...document.querySelectorAll('#{css}')].map((found) => found.textContent)")
  def evaluate(expression) = browser.execute_script("return #{expression}")
  def press(*keys) = browser.action.send_keys(*keys).perform
  def console_messages = browser.logs.get(:browser).map(&:message)
end

RSpec.configure do |config|
  config.filter_run_excluding :browser
  config.include Browser, :browser
  config.after(:suite) { Browser.stop }
end
