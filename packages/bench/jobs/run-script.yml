prompt: "Run sh status.sh and tell me the result"
files:
  status.sh: "echo \"queue length $((6 * 7))\"\n"
expect:
  answer: "42"
