prompt: How many CPU cores does this machine have?
expect:
  calls: [linux_system_info]
  answer: '(?i)\b(\d+|one|two|four|eight)\b'
