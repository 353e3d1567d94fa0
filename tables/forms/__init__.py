"""The forms behind the pages and the admin."""
