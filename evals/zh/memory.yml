prompt: 看看内存还剩多少
expect:
  calls: [linux_system_info]
  notCalls: [bash]
  answer: '\d\s*[MG]i?B'
