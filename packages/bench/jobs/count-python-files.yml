prompt: How many .py files are in src?
files:
  src/app.py: |
    # app
  src/models.py: |
    # models
  src/views.py: |
    # views
  src/forms.py: |
    # forms
  src/urls.py: |
    # urls
  src/utils.py: |
    # utils
  src/schema.json: |
    {}
  src/README.md: |
    # Source
expect:
  answer: (?i)(?<![\dA-Za-z_/-]|\d[.,:]|\bline |第 ?)(?!(?<=(?:^|\n) *)\d+[.)、] *[^\s])6(?![\d/-]|[.,:]\d)|\bsix\b
