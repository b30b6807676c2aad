prompt: what smtp port is set in mail.ini
files:
  mail.ini: |
    [imap]
    host = imap.example.com
    port = 993

    [smtp]
    host = smtp.example.com
    port = 2587
    tls = yes
expect:
  answer: (?i)(?<!\d|\d[.,])2587(?!\d|[.,]\d)
