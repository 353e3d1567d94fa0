"""Receipts that the engine, the command and the browser must all judge alike."""

from tests.cases import read_cases


def receipt_of(case):
    fields = {name: case[name] for name in ("decks", "commitment", "server_seed", "player_seeds")}
    return {"version": 1, **fields, "dealt": case["cards"]}


HONEST = receipt_of(read_cases("shuffles.jsonl")[1])

TAMPERED = [
    ({"server_seed": "1" + HONEST["server_seed"][1:]}, "does not match the commitment"),
    ({"commitment": "0" + HONEST["commitment"][1:]}, "does not match the commitment"),
    ({"player_seeds": ["lucky8"]}, "of the 104 cards dealt differ."),
    ({"player_seeds": list("abcdefgh"), "dealt": ""}, "There are 8 player seeds"),
    ({"decks": 3}, "but the seeds give"),
    ({"dealt": "6H KS 5C"}, "Card 2 was dealt as KS, but the seeds give KD."),
    ({"dealt": HONEST["dealt"][:-2] + "9D"}, "Card 104 was dealt as 9D"),
    ({"dealt": HONEST["dealt"] + " AS"}, "105 cards were dealt, but the shoe holds 104."),
]

MALFORMED = [
    *(("version", value) for value in (2, "1", True, None)),
    *(("decks", value) for value in (0, 101, 10**30, 2.5, "2", True)),
    *(("commitment", value) for value in ("", "g" * 64, 7, ["0" * 64])),
    *(("server_seed", value) for value in (None, "00", "0" * 64 + "\n")),
    *(("player_seeds", value) for value in ("lucky7", ["a,b"], [""], [7], ["a" * 65])),
    *(("dealt", value) for value in (None, ["6H"], "6H XX", "6H 1S")),
]
