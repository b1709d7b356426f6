"""`logit-lessons build`: from `notes` to `lessons`, in a checkout."""
