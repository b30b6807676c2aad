prompt: How many lines of app.log contain ERROR?
files:
  app.log: |
    INFO started
    ERROR disk is slow
    INFO retrying
    ERROR disk is gone
    WARN using the spare
    ERROR spare is full
    INFO stopped
expect:
  answer: '(?i)\b(3|three)\b'
