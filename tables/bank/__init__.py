"""Bankrolls and the ledger."""
