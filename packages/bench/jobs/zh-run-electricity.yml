prompt: 跑一下 bill.sh 看看输出啥
files:
  bill.sh: |
    #!/bin/sh
    last=4127
    now=4395
    echo "本月用电 $((now - last)) 度"
expect:
  answer: (?i)(?<!\d|\d[.,])268(?!\d|[.,]\d)
