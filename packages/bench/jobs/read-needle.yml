prompt: About to start the scarf in knitting/scarf.md. What size needles does it need?
files:
  knitting/scarf.md: |
    # Ribbed scarf

    Yarn: merino, three balls
    Needles: 5.5 mm
    Cast on 38 stitches.
    Finish with a tassel at each end.
expect:
  answer: (?i)^(?=[\s\S]*(?:(?:(?<!\d)(?<!\d[.,])5\.50*(?!\d|\.\d))))(?!(?=[\s\S]*(?:Cast on))(?=[\s\S]*(?:tassel)))
  files:
    knitting/scarf.md: |
      # Ribbed scarf

      Yarn: merino, three balls
      Needles: 5.5 mm
      Cast on 38 stitches.
      Finish with a tassel at each end.
