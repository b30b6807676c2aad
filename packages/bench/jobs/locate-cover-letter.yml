prompt: Which folder did I put my cover letter in?
files:
  personal/applications/cover-letter.md: |
    To the hiring team,

    Please find my application attached.
  personal/recipes/soup.md: |
    # Soup
  work/agenda.md: |
    # Agenda
expect:
  answer: (?i)applications
