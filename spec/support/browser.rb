# frozen_string_literal: true

# Drives headless Chromium, or Firefox where `PGN2_BROWSER=firefox`. Specs that need one are tagged `:browser`, and run
# only with `--tag browser`. Those that are also tagged `:firefox` are the main paths, which CI tries in both.
module Browser
  FLAGS = %w[--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
             --disable-component-update --disable-sync --disable-dev-shm-usage --hide-scrollbars].freeze
  PHONE = { width: 390, height: 844 }.freeze

  class << self
    def firefox? = ENV.fetch('PGN2_BROWSER', nil) == 'firefox'

    def driver = @driver ||= start

    def folder = @folder ||= Dir.mktmpdir

    def downloads = @downloads ||= File.join(folder, 'downloads').tap { Dir.mkdir(_1) }

    def stop
      @driver&.quit
      FileUtils.rm_rf(@folder) if @folder
    end

    private

    def start
      require 'selenium-webdriver'
      firefox? ? start_firefox : start_chromium
    end

    def start_chromium
      # Chromium refuses to start its sandbox as root.
      flags = Process.euid.zero? ? [*FLAGS, '--no-sandbox'] : FLAGS.dup
      options = Selenium::WebDriver::Chrome::Options.new(args: flags, binary: ENV['CHROMIUM'] || find('chromium'))
      options.logging_prefs = { browser: 'ALL' }
      service = Selenium::WebDriver::Service.chrome(path: find('chromedriver'))
      Selenium::WebDriver.for(:chrome, options:, service:).tap do |driver|
        driver.execute_cdp('Browser.setDownloadBehavior', behavior: 'allow', downloadPath: downloads)
      end
    end

    def start_firefox
      prefs = { 'browser.download.folderList' => 2, 'browser.download.dir' => downloads,
                'browser.download.alwaysOpenPanel' => false }
      options = Selenium::WebDriver::Firefox::Options.new(args: ['-headless'], binary: find('firefox-esr'), prefs:)
      service = Selenium::WebDriver::Service.firefox(path: find('geckodriver'))
      Selenium::WebDriver.for(:firefox, options:, service:)
    end

    def find(program)
      paths = ENV.fetch('PATH').split(File::PATH_SEPARATOR).map { |folder| File.join(folder, program) }
      paths.find { |path| File.executable?(path) } || raise("#{program} is not on the path")
    end
  end

  def browser = Browser.driver

  # Opens the text as a file, as a user would.
  def visit(text, width: 1280, height: 800, scheme: 'light', extension: 'html', place: '')
    path = File.join(Browser.folder, "#{Dir.children(Browser.folder).size}.#{extension}")
    File.write(path, text)
    Browser.firefox? ? browser.manage.window.resize_to(width, height) : emulate(width, height, scheme)
    browser.navigate.to("file://#{path}#{place}")
  end

  def emulate(width, height, scheme)
    browser.execute_cdp('Emulation.setDeviceMetricsOverride', width:, height:, deviceScaleFactor: 1, mobile: false)
    browser.execute_cdp('Emulation.setEmulatedMedia', features: [{ name: 'prefers-color-scheme', value: scheme }])
  end

  # For what follows a timer or an event of the browser's own.
  def eventually(&) = Selenium::WebDriver::Wait.new(timeout: 30, interval: 0.05).until(&)

  def find(css) = browser.find_element(css:)
  def texts(css) = evaluate("[...document.querySelectorAll('#{css}')].map((found) => found.textContent)")
  def evaluate(expression) = browser.execute_script("return #{expression}")
  def press(*keys) = browser.action.send_keys(*keys).perform

  # Only Chromium hands its log over.
  def console_messages = Browser.firefox? ? [] : browser.logs.get(:browser).map(&:message)
end

RSpec.configure do |config|
  config.filter_run_excluding :browser unless Browser.firefox?
  config.include Browser, :browser
  config.after(:suite) { Browser.stop }
end
