"""`logit-lessons mark`: checks handed-in notebooks by running them.

`batch` gives each notebook a process, in which `worker` runs it and `examiner` judges its answers.
`reports` writes the marks, the feedback and the tally of mistakes.
"""
