prompt: list the files in lyrics
files:
  lyrics/harbour-lights.txt: |
    la la
  lyrics/paper-boats.txt: |
    hum
  lyrics/late-train.txt: |
    ooh
  gigs.txt: |
    Friday, the Crown
expect:
  answer: (?i)^(?=[\s\S]*(?:harbour.lights))(?=[\s\S]*(?:paper.boats))(?=[\s\S]*(?:late.train))(?![\s\S]*(?:gigs))
  files:
    lyrics/harbour-lights.txt: |
      la la
    lyrics/paper-boats.txt: |
      hum
    lyrics/late-train.txt: |
      ooh
    gigs.txt: |
      Friday, the Crown
