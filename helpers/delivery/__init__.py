"""The command `logit-lessons`: everything that brings the course to a student or a class."""
