prompt: "磁盘还有多少空间？"
expect:
  answer: "\\d ?[GT]i?B"
