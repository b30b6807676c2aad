prompt: greet.py has a syntax error, can you fix it?
files:
  greet.py: |
    def greet(place)
        return "Hello, " + place

    print(greet("Dublin"))
expect:
  check: '[ "$(python3 greet.py)" = ''Hello, Dublin'' ] && python3 -c ''s=open(''"''"''greet.py''"''"'', encoding="utf-8").read(); assert all(l in s for l in [''"''"''return "Hello, " + place''"''"'', ''"''"''print(greet("Dublin"))''"''"''])'''
