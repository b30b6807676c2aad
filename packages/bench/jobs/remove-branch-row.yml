prompt: Delete the Porto row from data/branches.csv, that shop has closed.
files:
  data/branches.csv: |
    city,staff
    Madrid,12
    Porto,5
    Lyon,8
    Turin,7
expect:
  check: python3 -c 'import re; assert re.fullmatch('"'"'city,staff\nMadrid,12\n(?:)Lyon,8\nTurin,7\\n*'"'"', open('"'"'data/branches.csv'"'"', encoding="utf-8", newline="").read())'
