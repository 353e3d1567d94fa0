"""The house edge in words."""


def edge_percent(edge: float) -> str:
    """An edge such as 0.33%, with a true minus sign where it favours the player."""
    return f"{edge:z.2%}".replace("-", "−")


def edge_change(change: float) -> str:
    """What a change of rules does to the edge, such as "Edge +0.20%"."""
    size = edge_percent(abs(change))
    return "Same edge" if size == "0.00%" else f"Edge {'+' if change > 0 else '−'}{size}"


def edge_sentence(edge: float) -> str:
    """What an edge means for a player."""
    each = f"{abs(edge) * 100:.2f} of every 100 bet"
    if each.startswith("0.00"):
        return "With best play these rules are as good as even."
    if edge < 0:
        return f"With best play these rules favour you: you win {each}, on average."
    return f"With best play the house keeps {each}, on average."
