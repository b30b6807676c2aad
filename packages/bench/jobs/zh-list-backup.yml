prompt: 看看 backup 目录里都有啥
files:
  backup/contacts.csv: |
    # contacts
  backup/bookmarks.json: |
    {}
  backup/diary.md: |
    # diary
  todo.txt: |
    # todo
expect:
  answer: (?i)^(?=[\s\S]*(?:contacts))(?=[\s\S]*(?:bookmarks))(?=[\s\S]*(?:diary))
