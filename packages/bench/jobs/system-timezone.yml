prompt: Could you check what time zone this computer is set to?
expect:
  answer: (?i)^(?=[\s\S]*(?:\b(?:UTC|GMT|[ECMP][SD]T|[CEW]ES?T|BST|IST|JST|KST|HKT|SGT|MSK|A[ECW][SD]T|NZ[SD]T)\b|Universal Time|(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific|Etc)/\w+|[+-]\d\d:?\d\d))(?![\s\S]*(?:(?:don.t|do not) have access|(?:can.t|cannot|unable to) (?:access|check|determine)|something like|无法(?:访问|查看|获取|确定)))
