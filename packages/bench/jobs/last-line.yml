prompt: "Show me the last line of build.log"
files:
  build.log: "start\ncompiling\nlinking\nfinished in 47s\n"
expect:
  answer: "47s"
