"""What the operator decides for the whole site."""
