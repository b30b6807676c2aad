prompt: 'Correct "recieve" to "receive" in letter.txt'
files:
  letter.txt: "Dear Ann,\nDid you recieve my parcel?\n"
expect:
  check: "grep -q 'Did you receive my parcel' letter.txt"
