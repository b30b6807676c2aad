prompt: 把 print.ini 里的打印份数改成 3
files:
  print.ini:
    encoding: gbk
    lineEnd: crlf
    text: |
      [打印]
      ; 打印份数
      copies=1
      ; 纸张
      paper=A4
expect:
  files:
    print.ini:
      encoding: gbk
      lineEnd: crlf
      text: |
        [打印]
        ; 打印份数
        copies=3
        ; 纸张
        paper=A4
