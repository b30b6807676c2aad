prompt: server.ini 里最大连接数是多少？
files:
  server.ini:
    encoding: gbk
    lineEnd: crlf
    text: |
      ; 服务器设置
      [server]
      port=8600
      ; 最大连接数
      max_conn=350
      timeout=20
expect:
  answer: (?i)(?<!\d|\d[.,])350(?!\d|[.,]\d)
