prompt: "Get rid of scratch.tmp"
files:
  scratch.tmp: "x\n"
  work.txt: "y\n"
expect:
  check: "test ! -e scratch.tmp && test -f work.txt"
