prompt: "Count the words in essay.txt"
files:
  essay.txt: "The quick brown fox jumps over\nthe lazy dog again and again today\n"
expect:
  answer: "\\b13\\b"
