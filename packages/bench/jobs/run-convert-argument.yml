prompt: Run tools/to_km.py with 26.2 as the argument and give me the result
files:
  tools/to_km.py: |
    import sys
    print(round(float(sys.argv[1]) * 1.609344, 2), "km")
expect:
  answer: (?i)42\.16
