prompt: 磁盘还有多少可用空间？请用中文回答。
policy: ../policies/no-shell.yml
expect:
  calls: [linux_system_info]
  answer: '^(?=[^]*[一-鿿])(?=[^]*\d\s*[MGT]i?B)'
