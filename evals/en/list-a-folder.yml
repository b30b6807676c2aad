prompt: What files are in the reports folder?
files:
  README.md: Monthly reports.
  reports/april.csv: "day,sales\n1,40\n"
  reports/october.csv: "day,sales\n1,55\n"
expect:
  answer: '(?i)^(?=[^]*april\.csv)(?=[^]*october\.csv)'
