prompt: "How much does a lamp cost according to prices.csv?"
files:
  prices.csv: "item,price\ndesk,120\nlamp,35\nchair,60\n"
expect:
  answer: "\\b35\\b"
