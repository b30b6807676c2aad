prompt: what do i get if i run ./album-length.sh
files:
  album-length.sh: |
    #!/bin/bash
    total=0
    while read -r s; do total=$((total + s)); done < tracks.txt
    echo "Album length: $total seconds"
  tracks.txt: |
    214
    187
    305
    246
    198
    273
expect:
  answer: (?i)^(?=[\s\S]*(?:(?:(?<!\d)(?<!\d[.,])1[, ]?423(?:\.0+)?(?!\d|\.\d))))
  files:
    album-length.sh: |
      #!/bin/bash
      total=0
      while read -r s; do total=$((total + s)); done < tracks.txt
      echo "Album length: $total seconds"
    tracks.txt: |
      214
      187
      305
      246
      198
      273
