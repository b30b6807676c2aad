prompt: 执行下 pack.sh，把结果告诉我
files:
  pack.sh: |
    #!/bin/bash
    total=8736
    per_box=24
    echo "共需 $((total / per_box)) 个纸箱"
expect:
  answer: (?i)^(?=[\s\S]*(?:(?:(?<!\d)(?<!\d[.,])364(?:\.0+)?(?!\d|\.\d))))
  files:
    pack.sh: |
      #!/bin/bash
      total=8736
      per_box=24
      echo "共需 $((total / per_box)) 个纸箱"
