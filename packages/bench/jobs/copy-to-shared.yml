prompt: I'd like a copy of rota.csv in the shared folder, please.
files:
  rota.csv: |
    day,team
    Mon,kitchen
    Tue,front desk
  shared/readme.txt: |
    Files for all staff.
expect:
  files:
    rota.csv: |
      day,team
      Mon,kitchen
      Tue,front desk
    shared/readme.txt: |
      Files for all staff.
  check: '[ "$(cat rota.csv)" = "$(cat shared/rota.csv)" ]'
