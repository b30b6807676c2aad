prompt: Run fuel.py and let me know what the trip will cost.
files:
  fuel.py: |
    km, litres_per_100, price = 742, 6.3, 1.79
    print("Trip cost: %.2f" % (km / 100 * litres_per_100 * price))
expect:
  answer: (?i)^(?=[\s\S]*(?:(?:(?<!\d)(?<!\d[.,])83\.680*(?!\d|\.\d))))
  files:
    fuel.py: |
      km, litres_per_100, price = 742, 6.3, 1.79
      print("Trip cost: %.2f" % (km / 100 * litres_per_100 * price))
