"""What is stored of plays, their summaries and their grades."""
