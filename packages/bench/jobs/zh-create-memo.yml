prompt: 新建一个 备忘.txt，内容写“周五交房租”
files:
  账单.csv: |
    项目,金额
    电费,86
expect:
  files:
    账单.csv: |
      项目,金额
      电费,86
  check: '[ "$(cat 备忘.txt)" = ''周五交房租'' ]'
