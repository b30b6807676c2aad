prompt: Who lives in flat 3B according to residents.csv?
files:
  residents.csv: |
    flat,name
    1A,Helen Marsh
    2A,Viktor Lund
    3B,Samira Qureshi
    4B,Colin Frye
expect:
  answer: (?i)^(?=[\s\S]*(?:Samira|Qureshi))(?!(?=[\s\S]*(?:Marsh))(?=[\s\S]*(?:Lund)))
  files:
    residents.csv: |
      flat,name
      1A,Helen Marsh
      2A,Viktor Lund
      3B,Samira Qureshi
      4B,Colin Frye
