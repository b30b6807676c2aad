prompt: how many 404s are there in access.log?
files:
  access.log: |
    2024-06-18 15:20:21 GET / 200
    2024-06-18 15:29:28 GET /old 404
    2024-06-18 15:38:35 GET /shop 200
    2024-06-18 15:47:42 GET /favicon.ico 404
    2024-06-18 16:20:49 GET /blog 404
    2024-06-18 16:29:56 POST /cart 200
    2024-06-18 16:38:25 GET /promo 404
    2024-06-18 16:47:32 GET /shop 200
    2024-06-18 17:20:39 GET /feed 404
    2024-06-18 17:29:46 GET /help 200
    2024-06-18 17:38:53 GET /jobs 404
    2024-06-18 17:47:22 GET / 200
expect:
  answer: (?i)(?<![\dA-Za-z_/-]|\d[.,:]|\bline |第 ?)(?!(?<=(?:^|\n) *)\d+[.)、] *[^\s])6(?![\d/-]|[.,:]\d)|\bsix\b
