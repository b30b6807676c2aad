prompt: How much memory and disk space is free?
expect:
  calls: [linux_system_info]
  notCalls: [bash]
  answer: '\d\s*[MGT]i?B'
