prompt: Who was the last person to badge in, going by door.log?
files:
  door.log: |
    07:52 badge in: Fenwick
    08:10 badge in: Adeyemi
    08:31 badge in: Castellano
    09:04 badge in: Lindqvist
    09:30 door locked
expect:
  answer: (?i)^(?=[\s\S]*(?:Lindqvist))(?!(?=[\s\S]*(?:Fenwick))(?=[\s\S]*(?:Adeyemi)))
  files:
    door.log: |
      07:52 badge in: Fenwick
      08:10 badge in: Adeyemi
      08:31 badge in: Castellano
      09:04 badge in: Lindqvist
      09:30 door locked
