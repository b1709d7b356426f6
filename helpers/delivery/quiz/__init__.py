"""`logit-lessons quiz`: papers, a key, quizzes for Canvas and Moodle, and questions to vote on."""
