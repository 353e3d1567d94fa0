"""What templates use of tournaments."""
