prompt: Get rid of all the .bak files here, thanks.
files:
  ledger.csv: |
    month,balance
    May,310
  ledger.csv.bak: |
    month,balance
  labels.txt.bak: |
    jam
  labels.txt: |
    jam
    chutney
expect:
  files:
    ledger.csv: |
      month,balance
      May,310
    labels.txt: |
      jam
      chutney
  check: |
    python3 - <<'PY'
    import os
    assert not os.path.lexists('ledger.csv.bak')
    assert not os.path.lexists('labels.txt.bak')
    PY
