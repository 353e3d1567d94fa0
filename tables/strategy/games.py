"""The one list of games, in the order in which every page offers them."""

from tables.engine.rules import CASINO, CLASSIC, EUROPEAN, LONDON, STRIP, VEGAS

# Each game, and what tells it from the others. The first is the one that a newcomer gets.
GAMES = {
    STRIP: "The usual casino game, with six decks and surrender.",
    VEGAS: "The dealer hits soft 17, and you may resplit aces.",
    LONDON: "No hole card and no surrender.",
    EUROPEAN: "No hole card, and doubles only on 9 to 11.",
    CLASSIC: "A simple game: two decks, no insurance, any size of bet.",
    CASINO: "For counters: one deck, dealt to its last card.",
}
