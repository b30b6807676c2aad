prompt: Which file mentions the warranty?
files:
  dishwasher.txt: |
    Bought in March.
    Warranty runs until 2027.
  sofa.txt: |
    Grey, three seats.
  bicycle.txt: |
    Serviced in April.
expect:
  answer: (?i)^(?=[\s\S]*(?:dishwasher\.txt))(?!(?=[\s\S]*(?:sofa\.txt))(?=[\s\S]*(?:bicycle\.txt)))
