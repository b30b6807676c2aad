prompt: Word count of blurb.txt?
files:
  blurb.txt: |
    Our small cafe serves fresh bread and strong coffee every morning.
    Come early for a seat by the window and watch the boats go past.
expect:
  answer: (?i)(?<![\dA-Za-z_/-]|\d[.,:]|\bline |第 ?)(?!(?<=(?:^|\n) *)\d+[.)、] *[^\s])25(?![\d/-]|[.,:]\d)
