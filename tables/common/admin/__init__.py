"""What every feature's admin pages are built from."""
