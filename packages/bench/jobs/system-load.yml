prompt: What's the load average at the moment?
expect:
  answer: (?i)^(?=[\s\S]*(?:\d\.\d\d?\b))(?![\s\S]*(?:(?:don.t|do not) have access|(?:can.t|cannot|unable to) (?:access|check|determine)|something like|无法(?:访问|查看|获取|确定)))
