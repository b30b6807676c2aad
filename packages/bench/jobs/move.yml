prompt: "Move invoice.txt into the archive folder"
files:
  invoice.txt: "due\n"
  archive/old.txt: "paid\n"
expect:
  check: "test -f archive/invoice.txt && test ! -e invoice.txt"
