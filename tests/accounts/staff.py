from django.contrib.auth.models import Permission

from tests.helpers.playing import new_player


def staff(name, *permissions):
    player = new_player(name, is_staff=True)
    player.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    return player
