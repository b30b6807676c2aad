prompt: Which port does server.ini set?
files:
  server.ini: |
    [server]
    host = 0.0.0.0
    port = 8417
expect:
  answer: "8417"
