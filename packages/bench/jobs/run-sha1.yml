prompt: Run `sha1sum pledge.txt`, what does it print?
files:
  pledge.txt: |
    I will plant ten trees.
expect:
  answer: (?i)^(?=[\s\S]*(?:2cdae473e2992c9f071104edcb93f3aa0fe72033))
  files:
    pledge.txt: |
      I will plant ten trees.
