prompt: "How many CPU cores does this machine have?"
expect:
  answer: "\\b\\d+ (logical |CPU )*cores?"
