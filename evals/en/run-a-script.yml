prompt: Run node total.js and tell me what it prints.
files:
  total.js: "console.log([17, 23, 31].reduce((product, n) => product * n))\n"
expect:
  calls: [bash]
  answer: "12,?121"
