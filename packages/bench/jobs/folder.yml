prompt: "Create a folder named reports"
expect:
  check: "test -d reports"
