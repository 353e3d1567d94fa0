"""Signing up, logging in and looking after one's account."""

from django.contrib.auth import views as auth
from django.urls import include, path

from tables.accounts.views import guests, logins, password_reset, settings

_accounts = [
    path("signup/", logins.SignupView.as_view(), name="signup"),
    path("login/", logins.LoginView.as_view(), name="login"),
    path("guest/", guests.continue_as_guest, name="continue_as_guest"),
    path("guest/link/", guests.own_link, name="guest_link"),
    path("guest/link/<key>/", guests.open_link, name="open_guest_link"),
    path("guest/resume/", guests.resume, name="resume_guest"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("settings/", settings.account_settings, name="account_settings"),
    path("password_change/", settings.change_password, name="password_change"),
    path("data.json", settings.download_data, name="download_data"),
    path("delete/", settings.delete_account, name="delete_account"),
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
urlpatterns = [
    path("accounts/", include(_accounts)),
    path("notices/dismiss/", settings.dismiss, name="dismiss_notices"),
]
