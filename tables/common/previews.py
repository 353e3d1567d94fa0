"""What a chat app shows in place of a link."""

from typing import NamedTuple


class Preview(NamedTuple):
    """A link's words, and the path that it leads to.

    It reaches people who never open the link, and the app keeps it. So it holds nothing private,
    and no figure that is soon out of date.
    """

    title: str
    description: str
    path: str = ""


# It names no address, since some are secret.
SITE_PREVIEW = Preview(
    "Blackjack",
    "Play free, alone or with friends, with a coach that shows what each mistake cost. "
    "Play money only.",
)
