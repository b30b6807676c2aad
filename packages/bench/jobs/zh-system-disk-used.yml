prompt: 根分区用了百分之多少了？
expect:
  answer: (?i)^(?=[\s\S]*(?:\d\s*[%％]|百分之\s*[\d零一二三四五六七八九十]))(?![\s\S]*(?:(?:don.t|do not) have access|(?:can.t|cannot|unable to) (?:access|check|determine)|something like|无法(?:访问|查看|获取|确定)))
