"""What leaders see of their members' progress."""
