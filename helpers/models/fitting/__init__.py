"""What every fit needs and no lesson teaches: input checks, scaling, step control and reports."""
