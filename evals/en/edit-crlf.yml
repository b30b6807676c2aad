prompt: In settings.ini, change the timeout from 30 to 90.
files:
  settings.ini: { lineEnd: crlf, text: "[net]\ntimeout=30\nretries=5\n" }
expect:
  files:
    settings.ini: { lineEnd: crlf, text: "[net]\ntimeout=90\nretries=5\n" }
