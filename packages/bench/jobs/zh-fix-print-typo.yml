prompt: hello.py 运行报错了，帮我修一下
files:
  hello.py: |
    city = "杭州"
    message = "欢迎来到" + city
    pritn(message)
expect:
  check: '[ "$(python3 hello.py)" = ''欢迎来到杭州'' ] && python3 -c ''s=open(''"''"''hello.py''"''"'', encoding="utf-8").read(); assert all(l in s for l in [''"''"''city = "杭州"''"''"'', ''"''"''message = "欢迎来到" + city''"''"''])'''
