"""The pages of the counting course, which lead to its drills and to the practice table."""
