"""Signing up, logging in and looking after one's account."""

from django.contrib.auth import views as auth
from django.urls import path

from tables.views import accounts, guest_links, invitations, own_account, password_reset

urlpatterns = [
    path("signup/", accounts.Signup.as_view(), name="signup"),
    path("login/", accounts.Login.as_view(), name="login"),
    path("guest/", invitations.continue_as_guest, name="continue_as_guest"),
    path("guest/link/", guest_links.own_link, name="guest_link"),
    path("guest/link/<key>/", guest_links.open_link, name="open_guest_link"),
    path("guest/resume/", guest_links.resume, name="resume_guest"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("settings/", own_account.account_settings, name="account_settings"),
    path("password_change/", own_account.change_password, name="password_change"),
    path("data.json", own_account.download_data, name="download_data"),
    path("delete/", own_account.delete_account, name="delete_account"),
    path("password_reset/", password_reset.AskForLink.as_view(), name="password_reset"),
    path(
        "password_reset/done/",
        auth.PasswordResetDoneView.as_view(template_name="accounts/reset_sent.html"),
        name="password_reset_done",
    ),
    path(
        "reset/<uidb64>/<token>/",
        password_reset.ChoosePassword.as_view(),
        name="password_reset_confirm",
    ),
]
