"""`logit-lessons mark`: checks handed-in notebooks by running them.

`hand_ins` finds the notebooks, `batch` gives each a process, and there `worker` runs it while
`examiner` records its checks. `reports` writes the results, with `grades` for each student's total.
"""
