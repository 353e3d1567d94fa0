"""Expected values, strategy charts and counting. It never imports Django.

`solver`, `strategy` and `grading` compute, and load NumPy through the `exact` package. Every other
module is light enough for the process that serves tables.
"""
