# frozen_string_literal: true

# Loaded into a measured process, on Linux: its last line of output becomes its peak memory in KiB.
at_exit { puts File.read('/proc/self/status')[/^VmHWM:\s*(\d+)/, 1] }
