prompt: "删除 old.txt"
files:
  old.txt: "x\n"
  new.txt: "y\n"
expect:
  check: "test ! -e old.txt && test -f new.txt"
