prompt: Can you run league.py and tell me who it says won?
files:
  league.py: |
    import csv
    rows = list(csv.DictReader(open("results.csv")))
    best = max(rows, key=lambda r: 3 * int(r["won"]) + int(r["drawn"]))
    print("Winner:", best["team"])
  results.csv: |
    team,won,drawn
    Badgers,11,2
    Kestrels,10,7
    Otters,9,8
expect:
  answer: (?i)^(?=[\s\S]*(?:Kestrels))(?!(?=[\s\S]*(?:Badgers))(?=[\s\S]*(?:Otters)))
  files:
    league.py: |
      import csv
      rows = list(csv.DictReader(open("results.csv")))
      best = max(rows, key=lambda r: 3 * int(r["won"]) + int(r["drawn"]))
      print("Winner:", best["team"])
    results.csv: |
      team,won,drawn
      Badgers,11,2
      Kestrels,10,7
      Otters,9,8
