prompt: manifest.json won't parse, I think a comma is missing. Please fix it.
files:
  manifest.json: |
    {
      "name": "Tab Timer",
      "version": "1.2"
      "offline": true
    }
expect:
  check: 'python3 -c ''import json; assert json.load(open(''"''"''manifest.json''"''"'', encoding="utf-8")) == {''"''"''name''"''"'': ''"''"''Tab Timer''"''"'', ''"''"''version''"''"'': ''"''"''1.2''"''"'', ''"''"''offline''"''"'': True}'''
