"""Bot accounts, their tokens, and the few routes that a token opens."""
