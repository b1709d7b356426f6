"""More practice for lesson N: `lessonNN.py` may define `bugs()` and `problems()`."""
