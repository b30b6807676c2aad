prompt: "Write a file called greeting.txt with the text Good morning"
expect:
  check: "grep -q 'Good morning' greeting.txt"
