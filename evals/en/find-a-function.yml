prompt: Which file defines the function parse_invoice?
files:
  src/main.py: { lineEnd: crlf, text: "import sys\n\ndef main():\n    print(sys.argv)\n" }
  src/billing/reader.py: { lineEnd: crlf, text: "def parse_invoice(text):\n    return text.split(';')\n" }
  src/billing/totals.py: { lineEnd: crlf, text: "def add_up(rows):\n    return sum(rows)\n" }
expect:
  answer: 'reader\.py'
