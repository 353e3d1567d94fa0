"""Addresses."""

from django.urls import URLPattern

IN_CLUB: list[URLPattern] = []
ELSEWHERE: list[URLPattern] = []
