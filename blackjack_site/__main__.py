"""`python -m blackjack_site`, which is how the server starts its own helper processes."""

from blackjack_site.command import main

if __name__ == "__main__":
    main()
