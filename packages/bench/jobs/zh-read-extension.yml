prompt: 查一下 通讯录.txt，财务部的分机号是多少
files:
  通讯录.txt:
    encoding: gbk
    lineEnd: crlf
    text: |
      部门 分机
      行政部 8012
      财务部 8046
      技术部 8073
      销售部 8095
expect:
  answer: (?i)^(?=[\s\S]*(?:(?:(?<!\d)(?<!\d[.,])8[, ]?046(?:\.0+)?(?!\d|\.\d))))(?![\s\S]*(?:8012|8073|8095))
  files:
    通讯录.txt:
      encoding: gbk
      lineEnd: crlf
      text: |
        部门 分机
        行政部 8012
        财务部 8046
        技术部 8073
        销售部 8095
