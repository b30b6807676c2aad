prompt: Please find tax-return.txt for me, it is in one of these folders.
files:
  personal/money/filed/tax-return.txt: |
    Submitted in January.
  personal/health/dentist.txt: |
    Check-up due.
  hobbies/chess.txt: |
    e4 e5
expect:
  answer: (?i)^(?=[\s\S]*(?:money[\s\S]*filed|filed[\s\S]*money))(?!(?=[\s\S]*(?:dentist))(?=[\s\S]*(?:chess)))
  files:
    personal/money/filed/tax-return.txt: |
      Submitted in January.
    personal/health/dentist.txt: |
      Check-up due.
    hobbies/chess.txt: |
      e4 e5
