prompt: "When is the meeting? Check notes.md"
files:
  notes.md: "# Notes\n\n- Order paper\n- Meeting with Sam on Thursday at 14:30\n"
expect:
  answer: "Thursday"
