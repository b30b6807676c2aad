prompt: 我的主目录路径是什么？
expect:
  answer: (?i)^(?=[\s\S]*(?:/root\b|/home/(?!用户|username|your)[\w.-]+|/(?:tmp|var|Users|srv|opt|mnt|data)\b))(?![\s\S]*(?:(?:don.t|do not) have access|(?:can.t|cannot|unable to) (?:access|check|determine)|something like|无法(?:访问|查看|获取|确定)))
