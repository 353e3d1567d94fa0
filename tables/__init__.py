"""The blackjack app: a pure engine and coach, and the Django site around them."""
