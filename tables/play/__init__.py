"""Tables: seats, the dealer, clocks, modes, chat, shoes and the coach at the table."""
