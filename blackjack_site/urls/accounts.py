"""Signing up, logging in and looking after one's account."""

from django.contrib.auth import views as auth
from django.urls import path

from tables.views import accounts

urlpatterns = [
    path("signup/", accounts.signup, name="signup"),
    path("login/", auth.LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
]
