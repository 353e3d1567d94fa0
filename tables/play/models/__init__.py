"""What is stored of tables, rounds, shoes and sittings."""
