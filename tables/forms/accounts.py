"""Forms for one's own account."""

from django.contrib.auth.forms import UserCreationForm

from tables.models import Player


class SignupForm(UserCreationForm[Player]):
    """A name and a password."""

    class Meta:
        """Nothing more is asked."""

        model = Player
        fields = ["username"]
