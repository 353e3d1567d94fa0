"""Reading a class list as it comes from a spreadsheet or a word processor. No Django is used."""
