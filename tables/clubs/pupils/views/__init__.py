"""The pages for pupils' accounts, their slips, and invitations."""
