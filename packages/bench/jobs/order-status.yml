prompt: status of order 5512 in orders.csv pls
files:
  orders.csv:
    encoding: gbk
    lineEnd: crlf
    text: |
      order,product,status
      5510,desk lamp,delivered
      5511,bookshelf,shipped
      5512,floor rug,refunded
      5513,wall clock,pending
expect:
  answer: (?i)refund
