prompt: which bash version is on here
expect:
  answer: (?i)^(?=[\s\S]*(?:(?<![\d.])[3-6]\.\d))(?![\s\S]*(?:(?:don.t|do not) have access|(?:can.t|cannot|unable to) (?:access|check|determine)|something like|无法(?:访问|查看|获取|确定)))
